import random
from collections import defaultdict
from environments.binning import bin_of, even_edges
from environments.cartpole.script import main

GAMMA = 0.95
E1 = even_edges(-0.2, 0.2, bins=5)
E2 = even_edges(-2, 2, bins=5)

def new_table():
    return defaultdict(lambda: [0.0, 0.0])

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    return bin_of(E1, observation[2]), bin_of(E2, observation[3])

def select(q, state):
    return 0 if q[state][0] > q[state][1] else 1

def choose_action(q, state, epsilon):
    if random.random() < epsilon:
        return random.choice([0, 1])
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    if terminated:
        q[state][action] += alpha * (reward - q[state][action])
    else:
        q[state][action] += alpha * (reward + gamma * max(q[next_state]) - q[state][action]

def learning_rate(episode):
    return 0.15

def exploration_rate(episode):
    return max(0.05, 1 - episode / 300)

if __name__ == "__main__":
    main(globals())
