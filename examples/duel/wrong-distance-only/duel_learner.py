"""Two fencers who learn by fighting each other."""

import random
from collections import defaultdict

from environments.duel.script import main

ACTIONS = (0, 1, 2, 3, 4)  # forward, back, attack, parry, wait
GAMMA = 0.9


def new_table():
    return defaultdict(lambda: [0.0] * len(ACTIONS))


def learning_rate(bout):
    return max(0.02, 0.3 * 0.997**bout)


def exploration_rate(bout):
    return max(0.4, 0.997**bout)


def encode(distance, pose):
    return distance


def reward(outcome, distance):
    return {"won": 1.0, "lost": -1.0}.get(outcome, 0.0)


def select(q, state):
    values = q[state]
    return values.index(max(values))


def choose_action(q, state, epsilon):
    return random.choice(ACTIONS) if random.random() < epsilon else select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    target = reward if terminated else reward + gamma * max(q[next_state])
    q[state][action] += alpha * (target - q[state][action])


if __name__ == "__main__":
    main(globals())
