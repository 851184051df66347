import random
from collections import defaultdict
from environments.binning import bin_of, even_edges
from environments.cartpole.script import main

ACTIONS = (0, 1)
GAMMA = 0.95
A = even_edges(-0.209, 0.209, bins=6)
W = even_edges(-2.0, 2.0, bins=6)

def new_table():
    return defaultdict(lambda: [0.0, 0.0])

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    return (bin_of(A, observation[2]), bin_of(W, observation[3]))

def select(q, state):
    best_action, best_value = 0, 0
    for a in ACTIONS:
        if q[state][a] > best_value:
            best_action, best_value = a, q[state][a]
    return best_action

def choose_action(q, state, epsilon):
    return random.choice(ACTIONS) if random.random() < epsilon else select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    nxt = 0 if terminated else gamma * max(q[next_state])
    q[state][action] += alpha * (reward + nxt - q[state][action])

def learning_rate(episode):
    return max(0.1, 0.5 - episode * 0.001)

def exploration_rate(episode):
    return max(0.1, 1 - episode * 0.002)

if __name__ == "__main__":
    main(globals())
