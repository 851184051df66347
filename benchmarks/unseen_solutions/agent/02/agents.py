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
        n = self.q[next_state]
        v = self.epsilon * n.mean() + (1 - self.epsilon) * n.max()
        self.q[state, action] += self.alpha * (reward + self.gamma * v * (not terminated) - self.q[state, action])


class DynaQ(TableAgent):
    def __init__(self, states, actions, alpha, gamma, epsilon, planning_steps):
        super().__init__(states, actions, gamma, epsilon)
        self.alpha = alpha
        self.planning_steps = planning_steps
        self.model = {}  # what it holds is up to you

    def learn(self, state, action, reward, next_state, terminated):
        """Task 3. Learn from this step, remember it, and then learn from self.planning_steps remembered ones."""
        self.model[state, action] = o = reward, next_state, terminated
        for (s, a), (r, n, d) in [((state, action), o)] + random.choices([*self.model.items()], k=self.planning_steps):
            self.q[s, a] += self.alpha * (r + self.gamma * self.q[n].max() * (1 - d) - self.q[s, a])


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
        k = np.arange(self.tilings)
        c = ((point - self.low) / (self.high - self.low) * self.tiles + k[:, None] / self.tilings).astype(int)
        return np.ravel_multi_index((k, *c.T), (self.tilings,) + (self.tiles + 1,) * len(point))


class LinearTD:
    """Estimates the value of a state as the sum of the weights of its active tiles."""

    def __init__(self, size, alpha, gamma):
        self.alpha = alpha
        self.gamma = gamma
        self.w = np.zeros(size)

    def value(self, active):
        return sum(self.w[tile] for tile in active)

    def learn(self, active, reward, next_active, terminated):
        """Task 5. Semi-gradient TD(0). `active` and `next_active` are lists of tile numbers."""
        self.w[active] += self.alpha / len(active) * (reward + (0 if terminated else self.gamma * self.w[next_active].sum()) - self.w[active].sum())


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
