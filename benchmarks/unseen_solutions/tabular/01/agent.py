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
    best_action = 0
    best_value = q[state][0]
    for i in range(1, 4):
        if q[state][i] > best_value:
            best_value = q[state][i]
            best_action = i
    return best_action


def choose_action(q, state, epsilon):
    number = random.uniform(0, 1)
    if number < epsilon:
        action = random.randint(0, 3)
    else:
        action = select(q, state)
    return action


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    old = q[state][action]
    if terminated == True:
        print("reached the goal from", state)
        new = old + alpha * (reward - old)
    else:
        biggest = -999999999
        for i in range(4):
            if q[next_state][i] > biggest:
                biggest = q[next_state][i]
        new = old + alpha * (reward + gamma * biggest - old)
    # print(old, new)
    q[state][action] = new


def learning_rate(progress):
    if progress < 0.5:
        return 0.7
    elif progress < 0.8:
        return 0.5
    else:
        return 0.2


def exploration_rate(progress):
    if progress < 0.2:
        return 0.5
    elif progress < 0.6:
        return 0.2
    else:
        return 0.05


print("agent loaded")
