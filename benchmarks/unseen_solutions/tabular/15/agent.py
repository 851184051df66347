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


class Config:
    LR = 1e-3
    EPS_START = 0.9
    EPS_END = 0.05


def select(q, state):
    values = q[state]
    return random.choice(list(filter(lambda a: values[a] == max(values), ACTIONS)))


def choose_action(q, state, epsilon):
    if random.random() < epsilon:
        return random.choice(ACTIONS)
    return select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    prediction = q[state][action]
    label = reward if terminated else reward + gamma * max(q[next_state])
    q[state][action] = prediction + alpha * (label - prediction)


def learning_rate(progress):
    # the usual default, as with Adam
    return Config.LR * 0.1 ** progress


def exploration_rate(progress):
    return Config.EPS_END + (Config.EPS_START - Config.EPS_END) * (1 - progress)
