from collections import defaultdict
import numpy as np
from environments.cartpole.script import main

ACTIONS = (0, 1)
GAMMA = 0.99

def new_table():
    return defaultdict(lambda: np.zeros(len(ACTIONS)))

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    a = np.digitize(observation[2], np.linspace(-0.2, 0.2, 7))
    b = np.digitize(observation[3], np.linspace(-2, 2, 7))
    return (a, b)

def select(q, state):
    return np.argmax(q[state])

def choose_action(q, state, epsilon):
    if np.random.uniform(0, 1) < epsilon:
        return np.random.choice(ACTIONS)
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    q[state][action] += alpha * (reward + gamma * np.max(q[next_state]) - q[state][action])

def learning_rate(episode):
    return max(0.1, 0.5 * 0.998 ** episode)

def exploration_rate(episode):
    return max(0.1, 0.997 ** episode)

if __name__ == "__main__":
    main(globals())
