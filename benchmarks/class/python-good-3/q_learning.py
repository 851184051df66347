import random
from collections import defaultdict
from environments.binning import bin_of
from environments.cartpole.script import main

ACTIONS = (0, 1)
GAMMA = 0.98

def new_table():
    return defaultdict(lambda: {0: 0.0, 1: 0.0})

def shape_reward(observation, reward, terminated):
    if terminated:
        return -100
    return reward

def discretize(observation):
    x, v, theta, omega = observation
    return (bin_of((-0.6, 0.6), v),
            bin_of((-0.1, -0.03, 0, 0.03, 0.1), theta),
            bin_of((-0.7, -0.25, 0, 0.25, 0.7), omega))

def select(q, state):
    return max(ACTIONS, key=lambda a: q[state][a])

def choose_action(q, state, epsilon):
    explore = random.random() < epsilon
    return random.choice(ACTIONS) if explore else select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    old = q[state][action]
    if terminated:
        new = reward
    else:
        new = reward + gamma * max(q[next_state].values())
    q[state][action] = old + alpha * (new - old)

def learning_rate(episode):
    return max(0.03, 0.3 - episode / 2000)

def exploration_rate(episode):
    return max(0.0, 1 - episode / 400)

if __name__ == "__main__":
    main(globals())
