import numpy as np
from environments.cartpole.script import main

GAMMA = 0.95
N = 30
bins = [np.linspace(-2.4, 2.4, N), np.linspace(-3, 3, N),
        np.linspace(-0.21, 0.21, N), np.linspace(-3, 3, N)]

def new_table():
    return np.zeros((N + 1, N + 1, N + 1, N + 1, 2))

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    return tuple(np.digitize(observation[i], bins[i]) for i in range(4))

def select(q, state):
    return np.argmax(q[state])

def choose_action(q, state, epsilon):
    if np.random.random() < epsilon:
        return np.random.randint(0, 2)
    else:
        return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    max_future_q = 0 if terminated else np.max(q[next_state])
    current_q = q[state][action]
    q[state][action] = (1 - alpha) * current_q + alpha * (reward + gamma * max_future_q)

def learning_rate(episode):
    return 0.1

def exploration_rate(episode):
    return max(0.1, 1 - episode / 200)

if __name__ == "__main__":
    main(globals())
