import random
from collections import defaultdict
from environments.binning import bin_of
from environments.cartpole.script import main

ACTIONS = (0, 1)
GAMMA = 0.8

def new_table():
    return defaultdict(lambda: [0.0, 0.0])

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    position, velocity, angle, angular_velocity = observation
    p = bin_of([-0.8, 0.8], position)
    v = bin_of([-0.5, 0.5], velocity)
    a = bin_of([-0.1, 0, 0.1], angle)
    w = bin_of([-1, 0, 1], angular_velocity)
    return p, v, a, w

def select(q, state):
    return 1 if q[state][1] > q[state][0] else 0

def choose_action(q, state, epsilon):
    if random.random() >= epsilon:
        return select(q, state)
    return random.choice(ACTIONS)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    estimate = reward + (0 if terminated else gamma * max(q[next_state]))
    q[state][action] = alpha * estimate + (1 - alpha) * q[state][action]

def learning_rate(episode):
    return 0.5

def exploration_rate(episode):
    return max(0.2, 1 - episode / 1000)

if __name__ == "__main__":
    main(globals())
