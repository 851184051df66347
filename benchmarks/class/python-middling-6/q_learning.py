import random
from collections import defaultdict
from environments.binning import bin_of, even_edges
from environments.cartpole.script import main

GAMMA = 0.95
angleEdges = even_edges(-0.2, 0.2, bins=8)
speedEdges = even_edges(-2.5, 2.5, bins=8)

def new_table():
    return defaultdict(lambda: [0.0, 0.0])

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    angleBin = bin_of(angleEdges, observation[2])
    speedBin = bin_of(speedEdges, observation[3])
    return angleBin * 10 + speedBin

def select(q, state):
    qLeft, qRight = q[state]
    return 0 if qLeft >= qRight else 1

def choose_action(q, state, epsilon):
    if random.random() > epsilon:
        return random.randint(0, 1)
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    maxNext = max(q[next_state]) if not terminated else 0
    oldValue = q[state][action]
    q[state][action] = oldValue + alpha * (reward + gamma * maxNext - oldValue)

def learning_rate(episode):
    return max(0.1, 1 / (1 + 0.01 * episode))

def exploration_rate(episode):
    return max(0.15, 1 / (1 + 0.01 * episode))

if __name__ == "__main__":
    main(globals())
