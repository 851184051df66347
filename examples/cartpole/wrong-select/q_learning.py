"""CartPole agent. Every step is free and a fall costs 1, so a Q-value is minus the risk of falling."""

import random
from collections import defaultdict, namedtuple

from environments.binning import bin_of, even_edges
from environments.cartpole.script import main

ACTIONS = (0, 1)
GAMMA = 0.98

Cell = namedtuple("Cell", "vel ang spin")
GRID = Cell(even_edges(-2, 2, 3), even_edges(-0.18, 0.18, 6), even_edges(-1.2, 1.2, 6))


def new_table():
    return defaultdict(lambda: [0.0, 0.0])


def shape_reward(observation, reward, terminated):
    return -1.0 if terminated else 0.0


def discretize(observation):
    return Cell(*[bin_of(edges, value) for edges, value in zip(GRID, observation[1:])])


def select(q, state):
    best_action, best_value = 0, 0
    for action, value in enumerate(q[state]):
        if value > best_value:
            best_action, best_value = action, value
    return best_action


def choose_action(q, state, epsilon):
    if random.random() < epsilon:
        return random.choice(ACTIONS)
    return select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    if not terminated:
        reward += gamma * max(q[next_state])
    q[state][action] += alpha * (reward - q[state][action])


def learning_rate(episode):
    return 0.3 / (1 + episode / 200)


def exploration_rate(episode):
    return 0.985**episode


if __name__ == "__main__":
    main(globals())
