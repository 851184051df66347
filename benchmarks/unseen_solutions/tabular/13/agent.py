"""Q-learning on CliffWalking-v1.

Fill in the tasks below, in order; the handout explains each, and how to try it.
"""

import math
import random
from collections import defaultdict

ACTIONS = range(4)

# The discount factor: a reward that comes one step later is worth GAMMA times as much.
GAMMA = 0.99


def new_table():
    """An empty Q-table. q[state][action] reads and writes a value, and new states start at 0."""
    return defaultdict(lambda: [0.0] * len(ACTIONS))


def discretize(observation):
    return observation


def select(q, state):
    return max(ACTIONS, key=q[state].__getitem__)


def choose_action(q, state, epsilon):
    coin = random.random()
    if coin < epsilon:
        return int(random.random() * 4)
    return select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    Qsa = q[state][action]
    if not terminated:
        q[state][action] = Qsa + alpha * (reward + gamma * (max(q[next_state]) - Qsa))
    else:
        q[state][action] = Qsa + alpha * (reward - Qsa)


def learning_rate(progress):
    return 0.8 / math.sqrt(1 + 5 * progress)


def exploration_rate(progress):
    return 0.7 * math.exp(-4 * progress)


if __name__ == "__main__":
    for p in (0, 0.5, 1):
        print(p, learning_rate(p), exploration_rate(p))
