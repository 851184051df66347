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
        self.q = np.zeros((states, actions))  # q[state][action]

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
        self.counts = np.zeros((states, actions), dtype=int)  # how many returns each entry is the average of

    def learn(self, episode):
        """Task 1. First-visit Monte Carlo: each entry of self.q is the average of its returns so far.

        episode  a whole episode, as a list of (state, action, reward). The reward is what that action paid
        """
        g, first = 0.0, {}
        for s, a, r in episode[::-1]:
            first[s, a] = g = r + self.gamma * g
        for sa, g in first.items():
            self.counts[sa] += 1
            self.q[sa] += (g - self.q[sa]) / self.counts[sa]


class ExpectedSarsa(TableAgent):
    def __init__(self, states, actions, alpha, gamma, epsilon):
        super().__init__(states, actions, gamma, epsilon)
        self.alpha = alpha

    def learn(self, state, action, reward, next_state, terminated):
        """Task 2. Move self.q[state][action] towards the reward plus what `act` can expect in the next state."""
        values = self.q[next_state]  # all zero at the goal
        expectation = (1 - self.epsilon) * max(values) + self.epsilon * sum(values) / self.actions
        td_error = reward + self.gamma * expectation - self.q[state][action]
        self.q[state][action] += self.alpha * td_error


class DynaQ(TableAgent):
    def __init__(self, states, actions, alpha, gamma, epsilon, planning_steps):
        super().__init__(states, actions, gamma, epsilon)
        self.alpha = alpha
        self.planning_steps = planning_steps
        self.model = {}  # what it holds is up to you

    def learn(self, state, action, reward, next_state, terminated):
        """Task 3. Learn from this step, remember it, and then learn from self.planning_steps remembered ones."""
        if terminated:
            target = reward
        else:
            target = reward + self.gamma * max(self.q[next_state])
        self.q[state][action] += self.alpha * (target - self.q[state][action])
        self.model[(state, action)] = [reward, next_state, terminated]
        for i in range(self.planning_steps):
            s, a = random.choice(list(self.model.keys()))
            r, s2, done = self.model[(s, a)]
            if done:
                target = r
            else:
                target = r + self.gamma * max(self.q[s2])
            self.q[s][a] += self.alpha * (target - self.q[s][a])


class TileCoder:
    """Lays `tilings` grids over the box from `low` to `high`. A tile is 1 / `tiles` of the box wide, each way."""

    def __init__(self, low, high, tilings, tiles):
        self.low = np.array(low, dtype=float)
        self.high = np.array(high, dtype=float)
        self.tilings = tilings
        self.tiles = tiles
        # How many tiles there are in all. A shifted grid needs one more each way, to cover the box.
        self.size = tilings * (tiles + 1) ** len(low)

    def active(self, point):
        """Task 4. The numbers of the tiles that hold this point: one from each tiling, each in range(self.size).

        point  a NumPy array with a number for each dimension. It lies in the box, or on its edge
        """
        result = []
        for t in range(self.tilings):
            number = t
            for d in range(len(point)):
                width = (self.high[d] - self.low[d]) / self.tiles
                shift = width * t / self.tilings
                cell = int((point[d] - self.low[d] + shift) / width)
                number = number * (self.tiles + 1) + cell
            result.append(number)
        return result


class LinearTD:
    """Estimates the value of a state as the sum of the weights of its active tiles."""

    def __init__(self, size, alpha, gamma):
        self.alpha = alpha
        self.gamma = gamma
        self.w = np.zeros(size)

    def value(self, active):
        return sum(self.w[tile] for tile in active)

    def learn(self, active: list[int], reward: float, next_active: list[int], terminated: bool) -> None:
        future = 0.0 if terminated else self.value(next_active)
        delta = reward + self.gamma * future - self.value(active)
        np.add.at(self.w, active, self.alpha * delta / len(active))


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
