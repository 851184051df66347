import numpy as np
from environments.cartpole.script import main

GAMMA = 0.99
ANGLE_BINS = np.linspace(-0.15, 0.15, 7)
OMEGA_BINS = np.linspace(-1.0, 1.0, 7)

def new_table():
    return np.zeros((8, 8, 2))

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    position, velocity, angle, angular_velocity = observation
    return (np.digitize(angle, ANGLE_BINS), np.digitize(angular_velocity, OMEGA_BINS))

def select(q, state):
    return np.argmax(q[state])

def choose_action(q, state, epsilon):
    if np.random.random() < epsilon:
        return np.random.randint(2)
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    target = reward if terminated else reward + gamma * np.max(q[next_state])
    q[state][action] += alpha * (target - q[state][action])

def learning_rate(episode):
    return max(0.05, 0.5 * np.exp(-episode / 200))

def exploration_rate(episode):
    return max(0.01, np.exp(-episode / 120))

if __name__ == "__main__":
    main(globals())
