import math
import random
from collections import defaultdict
from environments.binning import bin_of, even_edges
from environments.cartpole.script import main

GAMMA = 0.97
vel_edges = even_edges(-1.5, 1.5, bins=3)
ang_edges = even_edges(-0.16, 0.16, bins=8)
rot_edges = even_edges(-1.2, 1.2, bins=6)

def new_table():
    return defaultdict(lambda: [0.0, 0.0])

def shape_reward(observation, reward, terminated):
    # leaning is a little bad, falling is very bad
    return -20.0 if terminated else reward - 4 * abs(observation[2])

def discretize(observation):
    _, vel, ang, rot = observation
    return bin_of(vel_edges, vel), bin_of(ang_edges, ang), bin_of(rot_edges, rot)

def select(q, state):
    if q[state][1] > q[state][0]:
        return 1
    return 0

def choose_action(q, state, epsilon):
    if random.uniform(0, 1) < epsilon:
        return random.choice([0, 1])
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    best_next = 0.0 if terminated else q[next_state][select(q, next_state)]
    q[state][action] = (1 - alpha) * q[state][action] + alpha * (reward + gamma * best_next)

def learning_rate(episode):
    return 0.04 + 0.4 * math.exp(-episode / 250)

def exploration_rate(episode):
    return 0.005 + 0.995 * math.exp(-episode / 150)

if __name__ == "__main__":
    main(globals())
