import random as rnd
from array import array
from settings import *
from environments.duel.script import main


def new_table():
    return array("d", [0.0] * (21 * 5))


def encode(distance, pose):
    return 20 if distance > 4 else 5 * (distance - 1) + pose


def reward(outcome, distance):
    return float(outcome == "won")


def _row(q, s):
    return q[5 * s:5 * s + 5]


def select(q, state):
    row = _row(q, state)
    return rnd.choice([a for a, v in enumerate(row) if v == max(row)])


def choose_action(q, state, epsilon):
    u = rnd.random()
    return min(4, int(5 * u / epsilon)) if u < epsilon else select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    k = 5 * state + action
    q[k] += alpha * (reward + (0 if terminated else gamma) * max(_row(q, next_state)) - q[k])

if __name__ == "__main__":
    main(globals())
