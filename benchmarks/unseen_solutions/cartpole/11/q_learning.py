import numpy as np
from collections import defaultdict
from environments.cartpole.script import main
GAMMA = 0.99

def new_table():
    return defaultdict(lambda: np.zeros(2))

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    return (int(np.digitize(observation[2], np.linspace(-.1, .1, 5))), int(np.digitize(observation[3], np.linspace(-1, 1, 5))))

def select(q, state):
    return int(np.argmax(q[state]))

def choose_action(q, state, epsilon):
    if np.random.rand() < epsilon:
        return np.random.choice(2)
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    q[state][action] *= 1 - alpha
    q[state][action] += alpha * reward
    if not terminated:
        q[state][action] += alpha * gamma * q[next_state].max()

def learning_rate(episode):
    return max(.05, .3 - .0005 * episode)

def exploration_rate(episode):
    return max(.02, .99 ** episode)

if __name__ == "__main__":
    main(globals())
