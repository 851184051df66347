import random
from collections import defaultdict

from environments.binning import bin_of, even_edges
from environments.cartpole.script import main

ACTIONS = (0, 1)
GAMMA = 0.9
A = even_edges(-0.2, 0.2, bins=6)
W = even_edges(-2, 2, bins=6)


def new_table():
    return defaultdict(lambda: [0.0, 0.0])


def shape_reward(observation, reward, terminated):
    return reward


def discretize(observation):
    position, velocity, angle, angular_velocity = observation
    return (bin_of(A, angle), bin_of(W, angular_velocity))


def select(q, state):
    if q[state][1] > q[state][0]:
        return 1
    return 0


def choose_action(q, state, epsilon):
    return random.choice(ACTIONS)  # TODO


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    # q[state][action] = (1 - alpha) * ... what is s'?
    pass


def learning_rate(episode):
    return 0.1  # TODO


def exploration_rate(episode):
    return 1.0  # TODO


print("testing", discretize((0, 0, 0.1, -1)))
main(globals())
print("done")
