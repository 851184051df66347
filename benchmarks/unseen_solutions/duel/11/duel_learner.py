import random
import numpy as np
from environments.duel.script import main
ACTIONS = (0, 1, 2, 3, 4)
GAMMA = 0.9


def new_table():
    return np.zeros([40, 5])


def learning_rate(bout):
    return 0.15


def exploration_rate(bout):
    return max(0.4, 0.99**bout)


def encode(distance, pose):
    return distance * pose


def reward(outcome, distance):
    return {"won": 1, "lost": -1}.get(outcome, 0)


def select(q, state):
    return int(q[state].argmax())


def choose_action(q, state, epsilon):
    return random.choice(ACTIONS) if random.random() < epsilon else select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    if not terminated:
        reward = reward + gamma * q[next_state].max()
    q[state, action] += alpha * (reward - q[state, action])

if __name__ == "__main__":
    main(globals())
