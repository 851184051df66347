"""Two ways to find the best arm of a bandit: epsilon-greedy, and upper confidence bounds.

Fill in the four tasks below, in order; the handout explains each.
"""

import math
import random

import numpy as np

import helpers

coin = helpers.Coin()


def best_arm(values):
    """Task 1. The number of the arm with the highest value. On a tie, any of the best will do.

    values  a list or an array, with one number for each arm. Leave it as it is
    """
    top = max(values)
    return coin.pick(i for i, v in enumerate(values) if v == top)


class Agent:
    """What both agents share: an estimate of what each arm pays."""

    def __init__(self, arms, initial=0.0, step_size=None):
        self.arms = arms
        self.step_size = step_size
        self.q = np.full(arms, float(initial))  # the estimates
        self.counts = np.zeros(arms, dtype=int)  # how often each arm has been pulled

    def update(self, arm: int, reward: float) -> None:
        self.counts[arm] += 1
        self.q[arm] += self._step(arm) * (reward - self.q[arm])

    def _step(self, arm: int) -> float:
        return 1.0 / self.counts[arm] if self.step_size is None else self.step_size


class EpsilonGreedy(Agent):
    def __init__(self, arms, epsilon, initial=0.0, step_size=None):
        super().__init__(arms, initial, step_size)
        self.epsilon = epsilon

    def choose(self):
        """Task 3. A random arm with probability self.epsilon, and otherwise one with the highest estimate."""
        return coin.pick(range(self.arms)) if coin.flip(self.epsilon) else best_arm(self.q)


class UCB(Agent):
    def __init__(self, arms, c, initial=0.0, step_size=None):
        super().__init__(arms, initial, step_size)
        self.c = c

    def choose(self):
        """Task 4. An arm that has never been pulled, or else the one with the highest estimate plus bonus."""
        return best_arm([self.q[a] + helpers.bonus(self.c, self.t, self.counts[a]) for a in range(self.arms)])

    @property
    def t(self):
        return int(sum(self.counts))


def new_epsilon_greedy(arms):
    """The epsilon-greedy agent whose regret is graded. These settings are good enough, and you may change them."""
    return EpsilonGreedy(arms, epsilon=0.1)


def new_ucb(arms):
    """The UCB agent whose regret is graded. These settings are good enough, and you may change them."""
    return UCB(arms, c=1.0)
