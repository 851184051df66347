from random import random, choice
from environments.duel.script import main
ACTIONS = [0, 1, 2, 3, 4]
GAMMA = .9
START = .5
new_table = dict
learning_rate = lambda bout: max(.02, 30 / (100 + bout))
exploration_rate = lambda bout: max(.4, .995 ** bout)


def encode(distance, pose):
    return min(distance, 5), pose


def reward(outcome, distance):
    return {"won": 1, "lost": -1, "draw": -.3, "ongoing": -.01}[outcome]


def select(q, state):
    return max((q.get((state, a), START), a) for a in ACTIONS)[1]


def choose_action(q, state, epsilon):
    return choice(ACTIONS) if random() < epsilon else select(q, state)


def update(q, s, a, r, s2, done, lr, g):
    if not done:
        r += g * max(q.get((s2, b), START) for b in ACTIONS)
    q[s, a] = (1 - lr) * q.get((s, a), START) + lr * r

if __name__ == "__main__":
    main(globals())
