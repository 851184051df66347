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
    return defaultdict(lambda: {a: 0.0 for a in ACTIONS})


def discretize(observation):
    return observation


def select(q, state):
    ranking = sorted(q[state].items(), key=lambda pair: pair[1])
    return ranking[-1][0]


def choose_action(q, state, epsilon):
    mode = random.choices(["explore", "exploit"], weights=[epsilon, 1 - epsilon])[0]
    if mode == "explore":
        return random.choice(list(q[state].keys()))
    return select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    future = max(q[next_state].values()) if not terminated else 0
    delta = reward + gamma * future - q[state][action]
    q[state][action] = q[state][action] + alpha * delta


def learning_rate(progress):
    return 1 / (1 + 2 * progress)


def exploration_rate(progress):
    return 1 / (1 + 30 * progress)
