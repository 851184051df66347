"""Two ways to find the best arm of a bandit: epsilon-greedy, and upper confidence bounds.

Fill in the four tasks below, in order; the handout explains each.
"""

import math
import random

import numpy as np


def best_arm(values):
    """Task 1. The number of the arm with the highest value. On a tie, any of the best will do.

    values  a list or an array, with one number for each arm. Leave it as it is
    """
    # BEGIN SOLUTION
    highest = max(values)
    return random.choice([arm for arm, value in enumerate(values) if value == highest])
    # STARTER: raise NotImplementedError
    # END SOLUTION


class Agent:
    """What both agents share: an estimate of what each arm pays."""

    def __init__(self, arms, initial=0.0, step_size=None):
        self.arms = arms
        self.step_size = step_size
        self.q = np.full(arms, float(initial))  # the estimates
        self.counts = np.zeros(arms, dtype=int)  # how often each arm has been pulled

    def update(self, arm, reward):
        """Task 2. Count this pull, and move the arm's estimate towards the reward.

        If self.step_size is None, the estimate is the average of the arm's rewards.
        Otherwise it moves that share of the way.
        """
        # BEGIN SOLUTION
        self.counts[arm] += 1
        step = 1 / self.counts[arm] if self.step_size is None else self.step_size
        self.q[arm] += step * (reward - self.q[arm])
        # STARTER: raise NotImplementedError
        # END SOLUTION


class EpsilonGreedy(Agent):
    def __init__(self, arms, epsilon, initial=0.0, step_size=None):
        super().__init__(arms, initial, step_size)
        self.epsilon = epsilon

    def choose(self):
        """Task 3. A random arm with probability self.epsilon, and otherwise one with the highest estimate."""
        # BEGIN SOLUTION
        if random.random() < self.epsilon:
            return random.randrange(self.arms)
        return best_arm(self.q)
        # STARTER: raise NotImplementedError
        # END SOLUTION


class UCB(Agent):
    def __init__(self, arms, c, initial=0.0, step_size=None):
        super().__init__(arms, initial, step_size)
        self.c = c

    def choose(self):
        """Task 4. An arm that has never been pulled, or else the one with the highest estimate plus bonus."""
        # BEGIN SOLUTION
        counts = np.array(self.counts)  # this also stands in among students' code, which may keep lists
        if 0 in counts:
            return int(counts.argmin())
        pulls = counts.sum()
        return best_arm(self.q + self.c * np.sqrt(math.log(pulls) / counts))
        # STARTER: raise NotImplementedError
        # END SOLUTION


def new_epsilon_greedy(arms):
    """The epsilon-greedy agent whose regret is graded. These settings are good enough, and you may change them."""
    return EpsilonGreedy(arms, epsilon=0.1)


def new_ucb(arms):
    """The UCB agent whose regret is graded. These settings are good enough, and you may change them."""
    return UCB(arms, c=1.0)
