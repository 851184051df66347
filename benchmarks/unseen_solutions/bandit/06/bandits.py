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
    values = list(values)
    return values.index(max(values))


class Agent:
    """What both agents share: an estimate of what each arm pays."""

    def __init__(self, arms, initial=0.0, step_size=None):
        self.arms = arms
        self.step_size = step_size
        self.q = np.full(arms, float(initial))  # the estimates
        self.counts = np.zeros(arms, dtype=int)  # how often each arm has been pulled
        self.t = 0  # pulls so far

    def update(self, arm, reward):
        """Task 2. Count this pull, and move the arm's estimate towards the reward.

        If self.step_size is None, the estimate is the average of the arm's rewards.
        Otherwise it moves that share of the way.
        """
        self.t += 1
        self.counts[arm] += 1
        error = reward - self.q[arm]
        if self.step_size is None:
            self.q[arm] += error / self.counts[arm]
        else:
            self.q[arm] += error * self.step_size


class EpsilonGreedy(Agent):
    def __init__(self, arms, epsilon, initial=0.0, step_size=None):
        super().__init__(arms, initial, step_size)
        self.epsilon = epsilon

    def choose(self):
        """Task 3. A random arm with probability self.epsilon, and otherwise one with the highest estimate."""
        p = np.ones(self.arms) * self.epsilon / self.arms
        p[best_arm(self.q)] += 1 - self.epsilon
        return np.random.choice(self.arms, p=p)


class UCB(Agent):
    def __init__(self, arms, c, initial=0.0, step_size=None):
        super().__init__(arms, initial, step_size)
        self.c = c

    def choose(self):
        """Task 4. An arm that has never been pulled, or else the one with the highest estimate plus bonus."""
        if 0 in self.counts:
            return list(self.counts).index(0)
        return best_arm(self.q + self.c * np.sqrt(math.log(self.t) / self.counts))


def new_epsilon_greedy(arms):
    """The epsilon-greedy agent whose regret is graded. These settings are good enough, and you may change them."""
    return EpsilonGreedy(arms, epsilon=0.1)


def new_ucb(arms):
    """The UCB agent whose regret is graded. These settings are good enough, and you may change them."""
    return UCB(arms, c=1.0)


if __name__ == "__main__":
    import matplotlib.pyplot as plt

    means = np.random.randn(10)
    for eps in (0, 0.1, 0.5):
        agent, regret = EpsilonGreedy(10, eps), []
        for _ in range(500):
            arm = agent.choose()
            agent.update(arm, means[arm] + np.random.randn())
            regret.append(means.max() - means[arm])
        plt.plot(np.cumsum(regret), label=str(eps))
    plt.legend()
    plt.show()
