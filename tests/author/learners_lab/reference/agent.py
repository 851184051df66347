import random

import numpy as np


class Sarsa:
    def __init__(self, states, actions):
        self.q = np.zeros((states, actions))

    def greedy(self, state):
        return random.choice(np.flatnonzero(self.q[state] == self.q[state].max()))

    def act(self, state):
        return random.randrange(2) if random.random() < 0.1 else self.greedy(state)

    def update(self, state, action, reward, next_state, next_action):
        # BEGIN SOLUTION
        later = 0 if next_action is None else self.q[next_state, next_action]
        self.q[state, action] += 0.3 * (reward + 0.7 * later - self.q[state, action])
        # STARTER: pass
        # END SOLUTION

    def replay(self, steps):
        total = 0
        for state, action, reward in reversed(steps):
            total = reward + 0.7 * total
            self.q[state, action] += 0.3 * (total - self.q[state, action])


class Averager:
    def __init__(self, arms):
        self.means = np.full(arms, 2.0)
        self.pulls = np.zeros(arms)

    def start(self):
        self.arm = self.means.argmax()
        return self.arm

    def step(self, reward):
        self.pulls[self.arm] += 1
        self.means[self.arm] += (reward - self.means[self.arm]) / self.pulls[self.arm]
        return self.start()


class Predictor:
    def __init__(self, states):
        self.values = [0.0] * states

    def update(self, state, reward, next_state):
        self.values[state] += 0.1 * (reward + self.values[next_state] - self.values[state])


def episode(agent, env):
    state, _ = env.reset(seed=0)
    steps = []
    done = False
    while not done:
        action = agent.act(state)
        following, reward, terminated, truncated, _ = env.step(action)
        steps.append((state, action, reward))
        state = following
        done = terminated or truncated
    agent.replay(steps)
    return len(steps)


def improve(agent, env, budget):
    while budget > 0:
        budget -= episode(agent, env)


def train(env, budget):
    agent = Sarsa(5, 2)
    improve(agent, env, budget)
    return agent


def search(env, budget):
    tried = []
    for _ in range(budget):
        env.reset()
        action = 3 * env.action_space.sample()
        tried.append((env.step(action)[1], action.tolist()))
    return max(tried)[1]


def wander(env, budget):
    env.reset()
    for _ in range(budget):
        _, _, terminated, truncated, _ = env.step(env.action_space.sample())
        if terminated or truncated:
            env.reset()
