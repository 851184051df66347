"""Q-learning on CliffWalking-v1.

Fill in the tasks below, in order; the handout explains each, and how to try it.
"""

import random
from collections import defaultdict

import numpy as np

ACTIONS = range(4)

# The discount factor: a reward that comes one step later is worth GAMMA times as much.
GAMMA = 0.99


def new_table():
    """An empty Q-table. q[state][action] reads and writes a value, and new states start at 0."""
    return defaultdict(lambda: np.zeros(4))


def discretize(observation):
    return observation


def select(q, state):
    values = q[state]
    values += np.random.uniform(0, 1e-6, size=4)  # a little noise breaks ties
    return int(np.argmax(values))


def choose_action(q, state, epsilon):
    if random.random() < epsilon:
        return random.randint(0, 3)
    return select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    v_next = 0.0 if terminated else max(q[next_state])
    q[state][action] += alpha * (reward + gamma * v_next - q[state][action])


def learning_rate(progress):
    return 0.2 + 0.6 * (1 - progress) ** 0.5


def exploration_rate(progress):
    return 0.02 + 0.5 * (1 - progress) ** 2
