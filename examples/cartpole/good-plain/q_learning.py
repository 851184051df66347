"""Lab 6: Q-learning on CartPole."""

import random
from collections import defaultdict

from environments.binning import bin_of, even_edges
from environments.cartpole.script import main

ACTIONS = (0, 1)
GAMMA = 0.99

# Position is left out: the pole nearly always falls before the cart reaches the end.
VELOCITY_EDGES = (-0.6, 0.6)
ANGLE_EDGES = even_edges(-0.15, 0.15, bins=6)
SPIN_EDGES = even_edges(-0.9, 0.9, bins=6)


def new_table():
    return defaultdict(lambda: [0.0, 0.0])


def shape_reward(observation, reward, terminated):
    return reward


def discretize(observation):
    position, velocity, angle, angular_velocity = observation
    return bin_of(VELOCITY_EDGES, velocity), bin_of(ANGLE_EDGES, angle), bin_of(SPIN_EDGES, angular_velocity)


def select(q, state):
    return max(ACTIONS, key=lambda action: q[state][action])


def choose_action(q, state, epsilon):
    if random.random() < epsilon:
        return random.choice(ACTIONS)
    return select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    target = reward if terminated else reward + gamma * max(q[next_state])
    q[state][action] = (1 - alpha) * q[state][action] + alpha * target


def learning_rate(episode):
    return max(0.05, 0.5 * 0.996**episode)


def exploration_rate(episode):
    return max(0.01, 0.99**episode)


if __name__ == "__main__":
    main(globals())
