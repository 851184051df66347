import random
from collections import defaultdict
import numpy as np
from environments.cartpole.script import main

GAMMA = 0.97

def new_table():
    return defaultdict(lambda: np.array([0.0, 0.0]))

def shape_reward(observation, reward, terminated):
    if terminated:
        return -10.0
    return reward - 5 * np.abs(observation[2])

def discretize(observation):
    _, speed, tilt, spin = observation
    s = np.clip(np.round(speed), -1, 1)
    t = np.clip(np.round(tilt / 0.04), -3, 3)
    w = np.clip(np.round(spin / 0.35), -3, 3)
    return int(s), int(t), int(w)

def select(q, state):
    return np.argmax(q[state])

def choose_action(q, state, epsilon):
    if random.random() < epsilon:
        return random.randint(0, 1)
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    current = q[state][action]
    if terminated:
        q[state][action] = current + alpha * (reward - current)
    else:
        q[state][action] = current + alpha * (reward + gamma * np.max(q[next_state]) - current)

def learning_rate(episode):
    return np.maximum(0.05, 0.45 - 0.0008 * episode)

def exploration_rate(episode):
    return np.maximum(0.01, 1 - episode / 450)

if __name__ == "__main__":
    main(globals())
