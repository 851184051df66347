"""Balancing a pole with nondeterministic Q-learning."""

import random
from math import radians

from environments.binning import bin_of
from environments.pole.physics import PUSHES
from environments.pole.script import main

ACTIONS = range(len(PUSHES))  # 0 to 4, for pushes of -20, -10, 0, 10 and 20
GAMMA = 0.95

# Task 1. Each design holds the bin edges of the angle, the angular velocity and the position.
# n edges make n + 1 bins, so () leaves a variable out. The first design is graded; `train` compares them all.
DESIGNS = {
    "suggested": (
        [radians(degrees) for degrees in (-30, -20, -10, -5, 0, 5, 10, 20, 30)],
        [radians(degrees) for degrees in (-60, -30, -10, 0, 10, 30, 60)],
        [-10, 10],
    ),
    "no position": (
        [radians(degrees) for degrees in (-30, -20, -10, -5, 0, 5, 10, 20, 30)],
        [radians(degrees) for degrees in (-60, -30, -10, 0, 10, 30, 60)],
        (),
    ),
    "signs only": ([radians(0)], [radians(0)], ()),
}


def new_tables(states):
    return [[0.0 for _ in ACTIONS] for _ in range(states)], [[0 for _ in ACTIONS] for _ in range(states)]


def state_number(observation, design):
    position, velocity, angle, angular_velocity = observation
    angle_edges, spin_edges, position_edges = design
    number = bin_of(angle_edges, angle)
    number = number * (len(spin_edges) + 1) + bin_of(spin_edges, angular_velocity)
    return number * (len(position_edges) + 1) + bin_of(position_edges, position)


def state_count(design):
    angle_edges, spin_edges, position_edges = design
    return (len(angle_edges) + 1) * (len(spin_edges) + 1) * (len(position_edges) + 1)


def update(q, visits, state, action, reward, next_state, failed, gamma):
    visits[state][action] += 1
    alpha = 1 / (1 + visits[state][action])
    target = reward if failed else reward + gamma * max(q[next_state])
    q[state][action] += alpha * (target - q[state][action])


def select(q, state):
    values = q[state]
    return values.index(max(values))


def choose_action(q, state, p):
    return random.choice(ACTIONS)  # TODO


def greedy_chance(game, games):
    return 0.0  # TODO


def train_game(world, q, visits, design, p):
    pass  # TODO


def evaluate(world, q, design):
    return 0.0  # TODO


def experiment(world, design, games, every):
    return []  # TODO


if __name__ == "__main__":
    main(globals())
