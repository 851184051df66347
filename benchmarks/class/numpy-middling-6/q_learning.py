from collections import defaultdict
import numpy as np
from environments.cartpole.script import main

GAMMA = 0.9
STEP = (1.0, 0.5, 0.05, 0.5)
generator = np.random.default_rng()

def new_table():
    return defaultdict(lambda: np.zeros(2))

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    return tuple(int(np.clip(np.floor(o / s), -4, 3)) for o, s in zip(observation, STEP))

def select(q, state):
    return np.argmax(q[state])

def choose_action(q, state, epsilon):
    if generator.random() < epsilon:
        return generator.integers(0, 2)
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    bootstrap = np.where(terminated, 0.0, np.max(q[next_state]))
    error = reward + gamma * bootstrap - q[state][action]
    q[state][action] += alpha * error

def learning_rate(episode):
    return max(0.02, 0.98 ** episode)

def exploration_rate(episode):
    return max(0.1, 0.97 ** episode)

if __name__ == "__main__":
    main(globals())
