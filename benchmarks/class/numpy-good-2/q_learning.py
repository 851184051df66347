from collections import defaultdict
import numpy as np
from environments.cartpole.script import main

ACTIONS = (0, 1)
GAMMA = 0.999

def new_table():
    return defaultdict(lambda: np.zeros(2))

def shape_reward(observation, reward, terminated):
    return reward

def to_bin(value, low, high, n):
    return int(np.clip(np.floor((value - low) / (high - low) * n), 0, n - 1))

def discretize(observation):
    return to_bin(observation[2], -0.2, 0.2, 6), to_bin(observation[3], -1.2, 1.2, 7)

def select(q, state):
    return int(np.argmax(q[state]))

def choose_action(q, state, epsilon):
    if np.random.rand() < epsilon:
        return int(np.random.choice(ACTIONS))
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    next_value = np.max(q[next_state]) * (not terminated)
    q[state][action] = (1 - alpha) * q[state][action] + alpha * (reward + gamma * next_value)

def learning_rate(episode):
    return float(np.clip(1 - np.log10((episode + 1) / 35), 0.05, 0.6))

def exploration_rate(episode):
    return float(np.clip(1 - np.log10((episode + 1) / 35), 0.01, 1.0))

if __name__ == "__main__":
    main(globals())
