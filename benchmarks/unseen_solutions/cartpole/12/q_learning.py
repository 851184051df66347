import math
import numpy as np
from environments.cartpole.script import main
GAMMA = 0.95

def new_table():
    return np.ones((6, 8, 2))

def shape_reward(observation, reward, terminated):
    return 0 if terminated else 1

def discretize(observation):
    x, v, th, w = observation
    i = min(5, max(0, math.floor((th + .15) / .05)))
    j = math.floor((w + 1.6) / .4)
    return i, j

def select(q, state):
    return q[state].argsort()[-1]

def choose_action(q, state, epsilon):
    return select(q, state) if np.random.random() > epsilon else np.random.randint(0, 2)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    delta = reward + (1 - terminated) * gamma * np.amax(q[next_state]) - q[state][action]
    q[state][action] += alpha * delta

def learning_rate(episode):
    return max(.1, min(.5, 1 - math.log10((episode + 1) / 25)))

def exploration_rate(episode):
    return max(.01, min(1, 1 - math.log10((episode + 1) / 25)))

if __name__ == "__main__":
    main(globals())
