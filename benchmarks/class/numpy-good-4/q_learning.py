import numpy as np
from environments.cartpole.script import main

GAMMA = 0.99
N_THETA, N_DOT = 6, 9
THETA = np.radians([-6, -2, 0, 2, 6])
THETA_DOT = np.linspace(-1.4, 1.4, N_DOT + 1)[1:-1]

def new_table():
    return np.zeros((N_THETA * N_DOT, 2))

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    row = np.searchsorted(THETA, observation[2])
    col = np.searchsorted(THETA_DOT, observation[3])
    return int(row * N_DOT + col)

def select(q, state):
    return int(np.argmax(q[state]))

def choose_action(q, state, epsilon):
    action = select(q, state)
    if np.random.uniform() < epsilon:
        action = np.random.randint(0, 2)
    return action

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    v_next = 0.0 if terminated else np.amax(q[next_state])
    delta = reward + gamma * v_next - q[state][action]
    q[state][action] += alpha * delta

def learning_rate(episode):
    return max(0.04, 0.6 * 0.994 ** episode)

def exploration_rate(episode):
    return max(0.005, 0.992 ** episode)

if __name__ == "__main__":
    main(globals())
