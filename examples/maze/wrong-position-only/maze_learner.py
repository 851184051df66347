"""A robot that learns its way through a maze."""

import random
from collections import defaultdict

from environments.maze.physics import DISCOUNT
from environments.maze.script import main

ACTIONS = (0, 1, 2, 3)  # up, right, down, left
GAMMA = DISCOUNT  # 0.95: the return that is graded has the same discount


def new_table():
    return defaultdict(lambda: [0.0] * len(ACTIONS))


def learning_rate(episode):
    return 0.9


def exploration_rate(episode):
    return 0.7


def encode(maze, position, hearts):
    row, column = position
    return row, column


def state_count(maze):
    return maze.height * maze.width - len(maze.walls)


def select(q, state):
    values = q[state]
    return values.index(max(values))


def choose_action(q, state, epsilon):
    return random.choice(ACTIONS) if random.random() < epsilon else select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    target = reward if terminated else reward + gamma * max(q[next_state])
    q[state][action] += alpha * (target - q[state][action])


if __name__ == "__main__":
    main(globals())
