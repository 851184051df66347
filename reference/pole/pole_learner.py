"""Balancing a pole with nondeterministic Q-learning.

Fill in the tasks below, in order; the handout explains each. At any point you can

    python pole_learner.py     run a short experiment with your own loop
    bellmark check pole        see how it would be graded
    bellmark train pole        run the whole experiment, for your report
    bellmark play pole         play the game yourself
"""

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
    # BEGIN SOLUTION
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
    # END SOLUTION
    "signs only": ([radians(0)], [radians(0)], ()),
}


def new_tables(states):
    """The Q-values and the visit counts, each with a row for every state and a column for every action."""
    return [[0.0 for _ in ACTIONS] for _ in range(states)], [[0 for _ in ACTIONS] for _ in range(states)]


def state_number(observation, design):
    """Task 1. A number from 0 to state_count(design) - 1, and a different one for each combination of bins.

    bin_of(edges, value) gives a value's bin, from 0 to len(edges). Angles are in radians.
    """
    position, velocity, angle, angular_velocity = observation
    angle_edges, spin_edges, position_edges = design
    # BEGIN SOLUTION
    number = bin_of(angle_edges, angle)
    number = number * (len(spin_edges) + 1) + bin_of(spin_edges, angular_velocity)
    return number * (len(position_edges) + 1) + bin_of(position_edges, position)
    # STARTER: return 0  # TODO
    # END SOLUTION


def state_count(design):
    """Task 1. How many states a design has."""
    # BEGIN SOLUTION
    angle_edges, spin_edges, position_edges = design
    return (len(angle_edges) + 1) * (len(spin_edges) + 1) * (len(position_edges) + 1)
    # STARTER: return 0  # TODO
    # END SOLUTION


def update(q, visits, state, action, reward, next_state, failed, gamma):
    """Task 2. Count this visit, and move q[state][action] with alpha = 1 / (1 + visits[state][action]).

    failed is True when the pole lies flat or the cart has hit a wall: nothing follows such a step.
    """
    # BEGIN SOLUTION
    visits[state][action] += 1
    alpha = 1 / (1 + visits[state][action])
    target = reward if failed else reward + gamma * max(q[next_state])
    q[state][action] += alpha * (target - q[state][action])
    # STARTER: # TODO
    # END SOLUTION


def select(q, state):
    """Task 3. The action with the highest value in this state. On a tie, any of the best will do."""
    # BEGIN SOLUTION
    values = q[state]
    return values.index(max(values))
    # STARTER: return 0  # TODO
    # END SOLUTION


def choose_action(q, state, p):
    """Task 3. With probability p the action that select picks, and otherwise a random one."""
    # BEGIN SOLUTION
    if random.random() < p:
        return select(q, state)
    return random.choice(ACTIONS)
    # STARTER: return random.choice(ACTIONS)  # TODO
    # END SOLUTION


def greedy_chance(game, games):
    """Task 3. p for this game, between 0 and 1. Games count from 0, and there are `games` in all."""
    # BEGIN SOLUTION
    return min(0.9, 0.3 + game / games)
    # STARTER: return 0.0  # TODO
    # END SOLUTION


def train_game(world, q, visits, design, p):
    """Task 4. Play one game with choose_action, and update after every step.

    observation = world.reset()                          starts a game
    observation, reward, failed = world.step(action)     plays one step

    The game is over when it has failed, or after MAX_STEPS steps.
    """
    # BEGIN SOLUTION
    state = state_number(world.reset(), design)
    for _ in range(MAX_STEPS):
        action = choose_action(q, state, p)
        observation, reward, failed = world.step(action)
        next_state = state_number(observation, design)
        update(q, visits, state, action, reward, next_state, failed, GAMMA)
        if failed:
            break
        state = next_state
    # STARTER: # TODO
    # END SOLUTION


def evaluate(world, q, design):
    """Task 5. The average number of steps in EVALUATION_GAMES games, always greedy and without learning."""
    # BEGIN SOLUTION
    total = 0
    for _ in range(EVALUATION_GAMES):
        observation, steps, failed = world.reset(), 0, False
        while not failed and steps < MAX_STEPS:
            observation, _, failed = world.step(select(q, state_number(observation, design)))
            steps += 1
        total += steps
    return total / EVALUATION_GAMES
    # STARTER: return 0.0  # TODO
    # END SOLUTION


def experiment(world, design, games, every):
    """Task 6. Train new tables for `games` games, evaluate after every `every` of them, and list the results."""
    # BEGIN SOLUTION
    q, visits = new_tables(state_count(design))
    results = []
    for game in range(games):
        train_game(world, q, visits, design, greedy_chance(game, games))
        if (game + 1) % every == 0:
            results.append(evaluate(world, q, design))
    return results
    # STARTER: return []  # TODO
    # END SOLUTION


if __name__ == "__main__":
    main(globals())
