import numpy as np
from environments.cartpole.script import main

GAMMA = 0.9
LIMITS = (2.4, 2.0, 0.209, 2.5)

def new_table():
    return np.zeros((3, 3, 3, 3, 2))

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    out = []
    for value, limit in zip(observation, LIMITS):
        scaled = (np.clip(value, -limit, limit) + limit) / (2 * limit)
        out.append(min(2, int(scaled * 3)))
    return tuple(out)

def select(q, state):
    return int(q[state].argmax())

def choose_action(q, state, epsilon):
    return np.random.randint(2) if np.random.rand() < epsilon else select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    y = reward
    if not terminated:
        y += gamma * q[next_state].max()
    q[state][action] += alpha * (y - q[state][action])

def learning_rate(episode):
    return 0.4 + 0.4 * np.exp(-0.005 * episode)

def exploration_rate(episode):
    return 0.3 + 0.7 * np.exp(-0.005 * episode)

if __name__ == "__main__":
    main(globals())
