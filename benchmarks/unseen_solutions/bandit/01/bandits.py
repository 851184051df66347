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
    best = 0
    for i in range(len(values)):
        if values[i] > values[best]:
            best = i
    return best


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
        self.counts[arm] = self.counts[arm] + 1
        if self.step_size == None:
            step = 1 / self.counts[arm]
        else:
            step = self.step_size
        self.q[arm] = self.q[arm] + step * (reward - self.q[arm])


class EpsilonGreedy(Agent):
    def __init__(self, arms, epsilon, initial=0.0, step_size=None):
        super().__init__(arms, initial, step_size)
        self.epsilon = epsilon

    def choose(self):
        """Task 3. A random arm with probability self.epsilon, and otherwise one with the highest estimate."""
        number = random.random()
        if number < self.epsilon:
            # explore
            return random.randint(0, self.arms - 1)
        else:
            return best_arm(self.q)


class UCB(Agent):
    def __init__(self, arms, c, initial=0.0, step_size=None):
        super().__init__(arms, initial, step_size)
        self.c = c

    def choose(self):
        """Task 4. An arm that has never been pulled, or else the one with the highest estimate plus bonus."""
        t = 0
        for i in range(self.arms):
            if self.counts[i] == 0:
                return i
            t = t + self.counts[i]
        scores = []
        for i in range(self.arms):
            scores.append(self.q[i] + self.c * math.sqrt(math.log(t) / self.counts[i]))
        return best_arm(scores)


def new_epsilon_greedy(arms):
    """The epsilon-greedy agent whose regret is graded. These settings are good enough, and you may change them."""
    return EpsilonGreedy(arms, epsilon=0.1)


def new_ucb(arms):
    """The UCB agent whose regret is graded. These settings are good enough, and you may change them."""
    return UCB(arms, c=1.0)


print("should be 1:", best_arm([1, 5, 2]))
a = new_ucb(3)
for i in range(5):
    arm = a.choose()
    a.update(arm, random.gauss(arm, 1))
    print(arm, a.q)
