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
    return defaultdict(lambda: [0.0] * len(ACTIONS))


def discretize(observation):
    return observation


rng = np.random.default_rng(2024)


def select(q, state):
    return int(np.argmax(q[state]))


def choose_action(q, state, epsilon):
    if rng.uniform() < epsilon:
        return int(rng.choice(ACTIONS))
    return select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    # value of the best next action
    best_next = 0 if terminated else np.argmax(q[next_state])
    q[state][action] = (1 - alpha) * q[state][action] + alpha * (reward + gamma * best_next)


def learning_rate(progress):
    return max(0.1, 0.9 - progress)


def exploration_rate(progress):
    return max(0.05, 0.8 - 2 * progress)
