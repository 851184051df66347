from bisect import bisect
from collections import defaultdict
from random import random, randrange
from environments.cartpole.script import main

GAMMA = 0.99
CUTS = {2: [-0.12, -0.05, 0.0, 0.05, 0.12], 3: [-1.0, -0.5, -0.15, 0.15, 0.5, 1.0]}

def new_table():
    return defaultdict(lambda: [0.0] * 2)

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    return tuple(bisect(cuts, observation[i]) for i, cuts in CUTS.items())

def select(q, state):
    left, right = q[state]
    if left == right:
        return randrange(2)
    return int(right > left)

def choose_action(q, state, epsilon):
    if random() >= epsilon:
        return select(q, state)
    return randrange(2)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    td_error = reward - q[state][action]
    if not terminated:
        td_error += gamma * max(q[next_state])
    q[state][action] += alpha * td_error

def learning_rate(episode):
    return 0.5 / (1 + episode / 100)

def exploration_rate(episode):
    return 1 / (1 + (episode / 120) ** 3)

if __name__ == "__main__":
    main(globals())
