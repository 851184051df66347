"""Q-learning on CliffWalking-v1.

Fill in the tasks below, in order; the handout explains each, and how to try it.
"""

from collections import defaultdict

import numpy as np

ACTIONS = range(4)

# The discount factor: a reward that comes one step later is worth GAMMA times as much.
GAMMA = 0.99


def new_table():
    """An empty Q-table. q[state][action] reads and writes a value, and new states start at 0."""
    return defaultdict(lambda: np.zeros(len(ACTIONS)))


def discretize(observation):
    return observation


def select(q, state):
    best = np.where(q[state] == np.max(q[state]))[0]
    return int(np.random.choice(best))


def choose_action(q, state, epsilon):
    if np.random.rand() < epsilon:
        return np.random.randint(0, len(ACTIONS) - 1)
    return select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    mask = 1.0 - float(terminated)
    target = reward + mask * gamma * np.max(q[next_state])
    q[state][action] += alpha * (target - q[state][action])


def learning_rate(progress):
    return float(np.clip(1 - progress, 0.2, 0.8))


def exploration_rate(progress):
    return float(np.clip(1 - 3 * progress, 0.05, 1))
