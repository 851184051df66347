#!/usr/bin/env python
# coding: utf-8
"""Q-learning on CliffWalking-v1.

Fill in the tasks below, in order; the handout explains each, and how to try it.
"""

from collections import defaultdict

import gymnasium as gym
import matplotlib.pyplot as plt
import numpy as np
from tqdm import tqdm

np.random.seed(0)

ACTIONS = range(4)

# The discount factor: a reward that comes one step later is worth GAMMA times as much.
GAMMA = 0.99


def new_table():
    """An empty Q-table. q[state][action] reads and writes a value, and new states start at 0."""
    return defaultdict(lambda: [0.0] * len(ACTIONS))


def discretize(observation):
    return observation


# In[2]:

def select(q, state):
    return np.argmax(q[state])


def choose_action(q, state, epsilon):
    probs = np.ones(4) * epsilon / 4
    probs[select(q, state)] += 1 - epsilon
    return np.random.choice(4, p=probs)


# In[3]:

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    td_target = reward + gamma * np.max(q[next_state]) * (not terminated)
    td_error = td_target - q[state][action]
    q[state][action] += alpha * td_error
    return q


def learning_rate(progress):
    return max(0.2, 0.8 * (1 - progress))


def exploration_rate(progress):
    return max(0.01, 0.95 ** (100 * progress))


# In[7]:

if __name__ == "__main__":
    env = gym.make("CliffWalking-v1", max_episode_steps=200)
    Q = new_table()
    returns, G = [], 0
    s, _ = env.reset()
    for t in tqdm(range(20000)):
        a = choose_action(Q, s, exploration_rate(t / 20000))
        s2, r, done, trunc, _ = env.step(a)
        update(Q, s, a, r, s2, done, learning_rate(t / 20000), GAMMA)
        s, G = s2, G + r
        if done or trunc:
            returns.append(G)
            G = 0
            s, _ = env.reset()
    plt.plot(returns)
    plt.show()
