import numpy as np
import gymnasium as gym
from tqdm import trange
GAMMA = 0.98

def new_table():
    return np.zeros((64, 2))

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    i, j = np.clip(np.floor(np.array(observation[2:]) / [.04, .4]), -4, 3) + 4
    return int(8 * i + j)

def select(q, state):
    return np.argmax(q[state, :])

def choose_action(q, state, epsilon):
    if np.random.uniform() < epsilon:
        return int(np.random.uniform() < .5)
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    best = 0 if terminated else np.max(q[next_state, action])
    q[state, action] += alpha * (reward + gamma * best - q[state, action])

def learning_rate(episode):
    return .5 / np.sqrt(1 + episode / 20)

def exploration_rate(episode):
    return np.exp(-.01 * episode)

world, table = gym.make("CartPole-v1"), new_table()
for n in trange(400):
    o, _ = world.reset()
    done = cut = False
    while not (done or cut):
        here = discretize(o)
        push = choose_action(table, here, exploration_rate(n))
        o, pay, done, cut, _ = world.step(push)
        update(table, here, push, pay, discretize(o), done, learning_rate(n), GAMMA)
print(table.round(1))
