"""Q-learning on CliffWalking-v1.

Fill in the tasks below, in order; the handout explains each, and how to try it.
"""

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
    return q[state].index(max(q[state]))


def choose_action(q, state, epsilon):
    return random.randrange(4) if random.random() > epsilon else select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    q[state][action] += alpha * (reward + (0 if terminated else gamma * max(q[next_state])) - q[state][action])


def learning_rate(progress):
    return 0.9 * 0.3 ** progress


def exploration_rate(progress):
    return (1 - progress) ** 3
