"""A robot that learns its way through a maze."""

import random
from collections import defaultdict

import numpy as np

from environments.maze.physics import DISCOUNT
from environments.maze.script import main

ACTIONS = (0, 1, 2, 3)  # up, right, down, left
GAMMA = DISCOUNT  # 0.95: the return that is graded has the same discount


def new_table():
    return defaultdict(lambda: np.zeros(4))


def learning_rate(episode):
    return 0.05


def exploration_rate(episode):
    return 0.7


def encode(maze, position, hearts):
    row, column = position
    state = row * maze.width + column
    for is_there in hearts:
        state = 2 * state + is_there
    return state


def state_count(maze):
    return (maze.height * maze.width - len(maze.walls)) * 2 ** len(maze.hearts)


def select(q, state):
    values = q[state]
    return np.random.choice(np.flatnonzero(values == values.max()))


def choose_action(q, state, epsilon):
    return random.choice(ACTIONS) if random.random() < epsilon else select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    target = reward if terminated else reward + gamma * np.max(q[next_state])
    q[state][action] += alpha * (target - q[state][action])


if __name__ == "__main__":
    main(globals())
