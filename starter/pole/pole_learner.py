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
    return 0  # TODO


def state_count(design):
    """Task 1. How many states a design has."""
    return 0  # TODO


def update(q, visits, state, action, reward, next_state, failed, gamma):
    """Task 2. Count this visit, and move q[state][action] with alpha = 1 / (1 + visits[state][action]).

    failed is True when the pole lies flat or the cart has hit a wall: nothing follows such a step.
    """
    # TODO


def select(q, state):
    """Task 3. The action with the highest value in this state. On a tie, any of the best will do."""
    return 0  # TODO


def choose_action(q, state, p):
    """Task 3. With probability p the action that select picks, and otherwise a random one."""
    return random.choice(ACTIONS)  # TODO


def greedy_chance(game, games):
    """Task 3. p for this game, between 0 and 1. Games count from 0, and there are `games` in all."""
    return 0.0  # TODO


def train_game(world, q, visits, design, p):
    """Task 4. Play one game with choose_action, and update after every step.

    observation = world.reset()                          starts a game
    observation, reward, failed = world.step(action)     plays one step

    The game is over when it has failed, or after MAX_STEPS steps.
    """
    # TODO


def evaluate(world, q, design):
    """Task 5. The average number of steps in EVALUATION_GAMES games, always greedy and without learning."""
    return 0.0  # TODO


def experiment(world, design, games, every):
    """Task 6. Train new tables for `games` games, evaluate after every `every` of them, and list the results."""
    return []  # TODO


if __name__ == "__main__":
    main(globals())
