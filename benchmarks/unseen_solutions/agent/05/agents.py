"""Four ways to learn values: Monte Carlo, expected SARSA, Dyna-Q, and TD(0) with tile coding.

Fill in the five tasks below, in any order; the handout explains each.
"""

import random

import numpy as np

from rl_utils import Grid, Memory, td_target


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

    def learn(self, episode: list[tuple[int, int, float]]) -> None:
        """First-visit update with a running mean."""
        first: dict[tuple[int, int], int] = {}
        for t, (state, action, _) in enumerate(episode):
            first.setdefault((state, action), t)
        ret = 0.0
        for t in reversed(range(len(episode))):
            state, action, reward = episode[t]
            ret = reward + self.gamma * ret
            if first[state, action] == t:
                self.counts[state][action] += 1
                self.q[state][action] += (ret - self.q[state][action]) / self.counts[state][action]


class ExpectedSarsa(TableAgent):
    def __init__(self, states, actions, alpha, gamma, epsilon):
        super().__init__(states, actions, gamma, epsilon)
        self.alpha = alpha

    def learn(self, state, action, reward, next_state, terminated):
        """Task 2. Move self.q[state][action] towards the reward plus what `act` can expect in the next state."""
        row = self.q[next_state]
        probs = np.full(self.actions, self.epsilon / self.actions)
        probs[np.argmax(row)] += 1 - self.epsilon  # tied actions have the same value anyway
        target = td_target(reward, self.gamma, np.dot(probs, row), terminated)
        self.q[state][action] += self.alpha * (target - self.q[state][action])


class DynaQ(TableAgent):
    def __init__(self, states, actions, alpha, gamma, epsilon, planning_steps):
        super().__init__(states, actions, gamma, epsilon)
        self.alpha = alpha
        self.planning_steps = planning_steps
        self.model = Memory()

    def learn(self, state, action, reward, next_state, terminated):
        """Task 3. Learn from this step, remember it, and then learn from self.planning_steps remembered ones."""
        self.q_update(state, action, reward, next_state, terminated)
        self.model.store(state, action, reward, next_state, terminated)
        for _ in range(self.planning_steps):
            self.q_update(*self.model.draw())

    def q_update(self, s, a, r, s2, done):
        self.q[s][a] += self.alpha * (td_target(r, self.gamma, max(self.q[s2]), done) - self.q[s][a])


class TileCoder:
    """Lays `tilings` grids over the box from `low` to `high`. A tile is 1 / `tiles` of the box wide, each way."""

    def __init__(self, low, high, tilings, tiles):
        self.low = np.array(low, dtype=float)
        self.high = np.array(high, dtype=float)
        self.tilings = tilings
        self.tiles = tiles
        # How many tiles there are in all. A shifted grid needs one more each way, to cover the box.
        self.size = tilings * (tiles + 1) ** len(low)
        width = (self.high - self.low) / tiles
        self.grids = [
            Grid(self.low - width * (k + 0.5) / tilings, width, tiles + 1, k * self.size // tilings) for k in range(tilings)
        ]

    def active(self, point):
        """Task 4. The numbers of the tiles that hold this point: one from each tiling, each in range(self.size).

        point  a NumPy array with a number for each dimension. It lies in the box, or on its edge
        """
        return [grid.locate(point) for grid in self.grids]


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
        delta = td_target(reward, self.gamma, self.value(next_active), terminated) - self.value(active)
        for i in active:
            self.w[i] += self.alpha * delta / len(active)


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
