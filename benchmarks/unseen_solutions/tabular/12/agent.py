"""Q-learning on CliffWalking-v1.

Fill in the tasks below, in order; the handout explains each, and how to try it.
"""

import random
from collections import defaultdict

from helpers import lerp

ACTIONS = range(4)

# The discount factor: a reward that comes one step later is worth GAMMA times as much.
GAMMA = 0.99


def new_table():
    """An empty Q-table. q[state][action] reads and writes a value, and new states start at 0."""
    return defaultdict(lambda: [0.0] * len(ACTIONS))


def discretize(observation):
    return observation


def select(q, state):
    top = max(q[state])
    return random.choice([a for a, v in enumerate(q[state]) if v == top])


def choose_action(q, state, epsilon):
    explore: bool = random.random() < epsilon
    return random.choice(ACTIONS) if explore else select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    if terminated:
        # nothing follows, so the value is just the reward
        q[state][action] = reward
        return
    q[state][action] = lerp(q[state][action], reward + gamma * max(q[next_state]), alpha)


def learning_rate(progress):
    return lerp(0.8, 0.2, progress)


def exploration_rate(progress):
    return lerp(0.4, 0.01, progress)
