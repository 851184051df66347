import numpy as np
from environments.cartpole.script import main

GAMMA = 0.99
NUM_BINS = 8
angle_bins = np.linspace(-0.2, 0.2, NUM_BINS)
angvel_bins = np.linspace(-1.5, 1.5, NUM_BINS)

def new_table():
    return np.zeros((NUM_BINS, NUM_BINS, 2))

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    i = np.digitize(observation[2], angle_bins)
    j = np.digitize(observation[3], angvel_bins)
    return i, j

def select(q, state):
    return np.argmax(q[state])

def choose_action(q, state, epsilon):
    if np.random.rand() < epsilon:
        return np.random.choice(2)
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    best_next = np.max(q[next_state])
    target = reward + gamma * best_next * (1 - terminated)
    q[state][action] += alpha * (target - q[state][action])

def learning_rate(episode):
    return max(0.1, 0.99 ** episode)

def exploration_rate(episode):
    return max(0.02, 0.985 ** episode)

if __name__ == "__main__":
    main(globals())
