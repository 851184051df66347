import random
from collections import defaultdict

from environments.binning import bin_of
from environments.cartpole.script import main

GAMMA = 0.99
angle_bins = [-0.1, -0.05, 0, 0.05, 0.1]
angvel_bins = [-0.7, -0.3, 0, 0.3, 0.7]


def new_table():
    return defaultdict(lambda: [0.0, 0.0])


def shape_reward(observation, reward, terminated):
    return reward


def discretize(observation):
    _, _, angle, angvel = observation
    return (bin_of(angle_bins, angle), bin_of(angvel_bins, angvel))


def select(q, state):
    return 0 if q[state][0] > q[state][1] else 1


def choose_action(q, state, epsilon):
    explore = random.random() < epsilon
    return random.getrandbits(1) if explore else select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    # step 1: best we can do from the next state
    best_next = select(q, next_state)
    if terminated:
        best_next = 0
    # step 2: mix old and new
    old = q[state][action]
    q[state][action] = (1 - alpha) * old + alpha * (reward + gamma * best_next)
    # print(state, action, old, q[state][action])


def learning_rate(episode):
    return max(0.05, 0.5 - episode / 1000)


def exploration_rate(episode):
    return max(0.01, 1 - episode / 400)


if __name__ == "__main__":
    main(globals())
