import numpy as np
from environments.cartpole.script import main

GAMMA = 0.9
HIGH = [2.4, 3.0, 0.21, 3.0]
SIZE = 6

def new_table():
    return np.zeros(SIZE, SIZE, SIZE, SIZE, 2)

def shape_reward(observation, reward, terminated):
    return -1 if terminated else reward

def discretize(observation):
    idx = [np.clip((x + h) / (2 * h) * SIZE, 0, SIZE - 1) for x, h in zip(observation, HIGH)]
    return tuple(int(k) for k in idx)

def select(q, state):
    return np.argmax(q[state])

def choose_action(q, state, epsilon):
    greedy = np.random.random() > epsilon
    return select(q, state) if greedy else np.random.randint(2)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    q_max = 0 if terminated else np.max(q[next_state])
    q[state][action] += alpha * (reward + gamma * q_max - q[state][action])

def learning_rate(episode):
    return 0.3 * 0.999 ** episode

def exploration_rate(episode):
    return max(0.1, 0.9 - 0.001 * episode)

if __name__ == "__main__":
    main(globals())
