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
        # BEGIN SOLUTION
        first_returns = {}
        total = 0.0
        for state, action, reward in reversed(episode):
            total = reward + self.gamma * total
            first_returns[state, action] = total
        for (state, action), total in first_returns.items():
            self.counts[state][action] += 1
            self.q[state][action] += (total - self.q[state][action]) / self.counts[state][action]
        # STARTER: raise NotImplementedError
        # END SOLUTION


class ExpectedSarsa(TableAgent):
    def __init__(self, states, actions, alpha, gamma, epsilon):
        super().__init__(states, actions, gamma, epsilon)
        self.alpha = alpha

    def learn(self, state, action, reward, next_state, terminated):
        """Task 2. Move self.q[state][action] towards the reward plus what `act` can expect in the next state."""
        # BEGIN SOLUTION
        next_values = self.q[next_state]
        expected = self.epsilon * np.mean(next_values) + (1 - self.epsilon) * max(next_values)
        target = reward if terminated else reward + self.gamma * expected
        self.q[state][action] += self.alpha * (target - self.q[state][action])
        # STARTER: raise NotImplementedError
        # END SOLUTION


class DynaQ(TableAgent):
    def __init__(self, states, actions, alpha, gamma, epsilon, planning_steps):
        super().__init__(states, actions, gamma, epsilon)
        self.alpha = alpha
        self.planning_steps = planning_steps
        self.model = {}  # what it holds is up to you

    def learn(self, state, action, reward, next_state, terminated):
        """Task 3. Learn from this step, remember it, and then learn from self.planning_steps remembered ones."""
        # BEGIN SOLUTION
        self.model[state, action] = (reward, next_state, terminated)
        planned = random.choices(list(self.model), k=self.planning_steps)
        for s, a in [(state, action), *planned]:
            paid, following, is_end = self.model[s, a]
            target = paid if is_end else paid + self.gamma * max(self.q[following])
            self.q[s][a] += self.alpha * (target - self.q[s][a])
        # STARTER: raise NotImplementedError
        # END SOLUTION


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
        # BEGIN SOLUTION
        scaled = ((point - self.low) / (self.high - self.low) * self.tiles).tolist()
        numbers = []
        for tiling in range(self.tilings):
            offset = tiling / self.tilings
            number = tiling
            for place in scaled:
                number = number * (self.tiles + 1) + int(place + offset)
            numbers.append(number)
        return numbers
        # STARTER: raise NotImplementedError
        # END SOLUTION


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
        # BEGIN SOLUTION
        target = reward if terminated else reward + self.gamma * self.value(next_active)
        error = target - self.value(active)
        self.w[active] += self.alpha / len(active) * error
        # STARTER: raise NotImplementedError
        # END SOLUTION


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
