import random
from collections import defaultdict
from environments.binning import bin_of, even_edges
from environments.cartpole.script import main

ACTIONS = (0, 1)
GAMMA = 0.9
EDGES = [even_edges(-2.4, 2.4, bins=10), even_edges(-2, 2, bins=10),
         even_edges(-0.21, 0.21, bins=10), even_edges(-2.5, 2.5, bins=10)]

def new_table():
    return defaultdict(lambda: [0.0, 0.0])

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    state = []
    for i in range(4):
        state.append(bin_of(EDGES[i], observation[i]))
    return tuple(state)

def select(q, state):
    return q[state].index(max(q[state]))

def choose_action(q, state, epsilon):
    if random.random() < epsilon:
        return random.choice(ACTIONS)
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    m = max(q[next_state])
    if terminated:
        m = 0
    q[state][action] = (1 - alpha) * q[state][action] + alpha * (reward + gamma * m)

def learning_rate(episode):
    return 0.05

def exploration_rate(episode):
    return max(0.1, 0.95 ** episode)

if __name__ == "__main__":
    main(globals())
