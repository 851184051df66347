"""Four ways to learn values: Monte Carlo, expected SARSA, Dyna-Q, and TD(0) with tile coding.

Fill in the five tasks below, in any order; the handout explains each.
"""

import random

import numpy as np


class TableAgent:
    """What the first three agents share: a table of values, and an epsilon-greedy choice. There is no task here."""

    def __init__(self, states, actions, gamma, epsilon):
        self.actions = actions
        self.gamma = gamma
        self.epsilon = epsilon
        self.q = [[0.0] * actions for _ in range(states)]  # q[state][action]

    def best_action(self, state):
        values = list(self.q[state])
        highest = max(values)
        return random.choice([action for action, value in enumerate(values) if value == highest])

    def act(self, state):
        if random.random() < self.epsilon:
            return random.randrange(self.actions)
        return self.best_action(state)


class MonteCarlo(TableAgent):
    def __init__(self, states, actions, gamma, epsilon):
        super().__init__(states, actions, gamma, epsilon)
        self.n = [[0] * actions for _ in range(states)]
        self.total = [[0.0] * actions for _ in range(states)]

    def learn(self, episode):
        """Task 1. First-visit Monte Carlo: each entry of self.q is the average of its returns so far.

        episode  a whole episode, as a list of (state, action, reward). The reward is what that action paid
        """
        pairs = [(s, a) for s, a, _ in episode]
        g = 0
        for t in range(len(episode) - 1, -1, -1):
            s, a, r = episode[t]
            g = self.gamma * g + r
            if (s, a) not in pairs[:t]:
                self.n[s][a] += 1
                self.total[s][a] += g
                self.q[s][a] = self.total[s][a] / self.n[s][a]


class ExpectedSarsa(TableAgent):
    def __init__(self, states, actions, alpha, gamma, epsilon):
        super().__init__(states, actions, gamma, epsilon)
        self.alpha = alpha

    def learn(self, state, action, reward, next_state, terminated):
        """Task 2. Move self.q[state][action] towards the reward plus what `act` can expect in the next state."""
        expected = 0
        if terminated == False:
            biggest = max(self.q[next_state])
            how_many = 0
            for a in range(self.actions):
                if self.q[next_state][a] == biggest:
                    how_many += 1
            for a in range(self.actions):
                p = self.epsilon / self.actions
                if self.q[next_state][a] == biggest:
                    p = p + (1 - self.epsilon) / how_many
                expected = expected + p * self.q[next_state][a]
        old = self.q[state][action]
        self.q[state][action] = old + self.alpha * (reward + self.gamma * expected - old)


class DynaQ(TableAgent):
    def __init__(self, states, actions, alpha, gamma, epsilon, planning_steps):
        super().__init__(states, actions, gamma, epsilon)
        self.alpha = alpha
        self.planning_steps = planning_steps
        self.model = {}  # what it holds is up to you

    def learn(self, state, action, reward, next_state, terminated):
        """Task 3. Learn from this step, remember it, and then learn from self.planning_steps remembered ones."""
        def backup(s, a, r, s2, end):
            target = r if end else r + self.gamma * max(self.q[s2])
            self.q[s][a] = (1 - self.alpha) * self.q[s][a] + self.alpha * target

        backup(state, action, reward, next_state, terminated)
        self.model.setdefault(state, {})[action] = (reward, next_state, terminated)
        for _ in range(self.planning_steps):
            s = random.choice(list(self.model))
            a = random.choice(list(self.model[s]))
            backup(s, a, *self.model[s][a])


class TileCoder:
    """Lays `tilings` grids over the box from `low` to `high`. A tile is 1 / `tiles` of the box wide, each way."""

    def __init__(self, low, high, tilings, tiles):
        self.low = np.array(low, dtype=float)
        self.high = np.array(high, dtype=float)
        self.tilings = tilings
        self.tiles = tiles
        self.size = tilings * tiles ** len(low)  # the extra bit is merged into the last tile

    def active(self, point):
        """Task 4. The numbers of the tiles that hold this point: one from each tiling, each in range(self.size).

        point  a NumPy array with a number for each dimension. It lies in the box, or on its edge
        """
        out = []
        for k in range(self.tilings):
            index = 0
            for x, lo, hi in zip(point, self.low, self.high):
                i = int((x - lo) / (hi - lo) * self.tiles + k / self.tilings)
                index = index * self.tiles + min(i, self.tiles - 1)
            out.append(index * self.tilings + k)
        return out


class LinearTD:
    """Estimates the value of a state as the sum of the weights of its active tiles."""

    def __init__(self, size, alpha, gamma):
        self.alpha = alpha
        self.gamma = gamma
        self.w = [0.0] * size

    def value(self, active):
        return sum(self.w[tile] for tile in active)

    def learn(self, active, reward, next_active, terminated):
        """Task 5. Semi-gradient TD(0). `active` and `next_active` are lists of tile numbers."""
        if terminated:
            error = reward - self.value(active)
        else:
            error = reward + self.gamma * self.value(next_active) - self.value(active)
        for tile in active:
            self.w[tile] = self.w[tile] + self.alpha / len(active) * error


# The agents whose learning is graded. These settings are good enough, and you may change them.


def new_monte_carlo(states, actions):
    return MonteCarlo(states, actions, gamma=0.9, epsilon=0.3)


def new_expected_sarsa(states, actions):
    return ExpectedSarsa(states, actions, alpha=0.5, gamma=0.95, epsilon=0.1)


def new_dyna_q(states, actions):
    return DynaQ(states, actions, alpha=0.5, gamma=0.95, epsilon=0.1, planning_steps=10)


def new_predictor(low, high):
    coder = TileCoder(low, high, tilings=8, tiles=6)
    return coder, LinearTD(coder.size, alpha=0.2, gamma=1.0)
