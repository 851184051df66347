"""Balancing a pole with nondeterministic Q-learning."""

import random
from math import radians

from environments.binning import bin_of
from environments.pole.physics import EVALUATION_GAMES, MAX_STEPS, PUSHES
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
    if random.random() < p:
        return select(q, state)
    return random.choice(ACTIONS)


def greedy_chance(game, games):
    return min(0.9, 0.3 + game / games)


def train_game(world, q, visits, design, p):
    state = state_number(world.reset(), design)
    for _ in range(MAX_STEPS):
        action = choose_action(q, state, p)
        observation, reward, failed = world.step(action)
        if failed:
            break
        next_state = state_number(observation, design)
        update(q, visits, state, action, reward, next_state, failed, GAMMA)
        if failed:
            break
        state = next_state


def evaluate(world, q, design):
    total = 0
    for _ in range(EVALUATION_GAMES):
        observation, steps, failed = world.reset(), 0, False
        while not failed and steps < MAX_STEPS:
            observation, _, failed = world.step(select(q, state_number(observation, design)))
            steps += 1
        total += steps
    return total


def experiment(world, design, games, every):
    q, visits = new_tables(state_count(design))
    results = []
    for game in range(games):
        train_game(world, q, visits, design, greedy_chance(game, games))
        if (game + 1) % every == 0:
            results.append(evaluate(world, q, design))
    return results


if __name__ == "__main__":
    main(globals())
