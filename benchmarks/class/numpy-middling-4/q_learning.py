import numpy as np
from environments.cartpole.script import main

GAMMA = 0.98
theta_space = np.linspace(-0.18, 0.18, 5)
omega_space = np.linspace(-1.5, 1.5, 9)

def new_table():
    return np.zeros((6, 10, 2))

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    _, _, theta, omega = observation
    return np.digitize(theta, theta_space), np.digitize(omega, omega_space)

def select(q, state):
    return np.argmax(q[state])

def choose_action(q, state, epsilon):
    if np.random.rand() < epsilon:
        return np.random.randint(0, 1)
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    if terminated:
        target = reward
    else:
        target = reward + gamma * np.max(q[next_state])
    q[state][action] = q[state][action] * (1 - alpha) + target * alpha

def learning_rate(episode):
    return np.clip(0.5 - episode / 1500, 0.1, 0.5)

def exploration_rate(episode):
    return np.clip(1 - episode / 700, 0.05, 1)

if __name__ == "__main__":
    main(globals())
