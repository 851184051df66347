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
    bestAction = 0
    bestValue = 0
    for a in ACTIONS:
        if q[state][a] > bestValue:
            bestValue = q[state][a]
            bestAction = a
    return bestAction


def choose_action(q, state, epsilon):
    if random.random() < epsilon:
        return random.choice(ACTIONS)
    else:
        return select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    if terminated:
        nextValue = 0
    else:
        nextValue = max(q[next_state])
    q[state][action] = q[state][action] + alpha * (reward + gamma * nextValue - q[state][action])


def learning_rate(progress):
    return 0.8 - 0.5 * progress


def exploration_rate(progress):
    return 0.6 - 0.55 * progress
