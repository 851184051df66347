import numpy as np
from environments.cartpole.script import main

GAMMA = 0.98
rng = np.random.default_rng()
edges = [np.array([-0.5, 0.5]),
         np.array([-0.09, -0.03, 0.0, 0.03, 0.09]),
         np.array([-0.8, -0.3, 0.0, 0.3, 0.8])]

def new_table():
    return np.zeros([len(e) + 1 for e in edges] + [2])

def shape_reward(observation, reward, terminated):
    return -50.0 if terminated else reward

def discretize(observation):
    # skip the position
    return tuple(int(np.digitize(x, e)) for x, e in zip(observation[1:], edges))

def select(q, state):
    row = q[state]
    return int(rng.choice(np.flatnonzero(row == row.max())))

def choose_action(q, state, epsilon):
    return int(rng.integers(2)) if rng.random() < epsilon else select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    if not terminated:
        reward = reward + gamma * q[next_state].max()
    q[state][action] += alpha * (reward - q[state][action])

def learning_rate(episode):
    return np.interp(episode, [0, 600], [0.35, 0.03])

def exploration_rate(episode):
    return np.interp(episode, [0, 300, 500], [1.0, 0.1, 0.0])

if __name__ == "__main__":
    main(globals())
