import random
from collections import defaultdict

from environments.binning import bin_of, even_edges
from environments.cartpole.script import main

GAMMA = 0.99
TILT = even_edges(-0.2, 0.2, bins=8)
TURN = even_edges(-1.0, 1.0, bins=6)


def new_table():
    return defaultdict(lambda: [0.0, 0.0])


def shape_reward(observation, reward, terminated):
    return reward


def discretize(observation):
    return bin_of(TILT, observation[2]), bin_of(TURN, observation[3])


def select(q, state):
    return int(q[state][1] > q[state][0])


def choose_action(q, state, epsilon):
    return random.choice((0, 1)) if random.random() < epsilon else select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    later = 0 if terminated else max(q[next_state])
    q[state][action] += alpha * (reward + gamma * later - q[state][action])


def learning_rate(episode):
    return max(0.05, 0.5 * 0.995**episode)


def exploration_rate(episode):
<<<<<<< HEAD
    return max(0.01, 0.99**episode)
=======
    return max(0.05, 1 - episode / 500)
>>>>>>> origin/tuning


if __name__ == "__main__":
    main(globals())
