from collections import defaultdict
from random import random, choice
import math
import matplotlib.pyplot as plt
from environments.binning import bin_of
from environments.pole.physics import EVALUATION_GAMES, MAX_STEPS, PUSHES
from environments.pole.script import main
ACTIONS = [0, 1, 2, 3, 4]
GAMMA = 0.92
DESIGNS = dict(a=([-.1, 0, .1], [-.8, -.2, 0, .2, .8], []), b=([0], [0], []), c=([0], [0], [0]))


def new_tables(states):
    return defaultdict(lambda: [0.0] * 5), defaultdict(lambda: [0] * 5)


def state_number(o, d):
    return (bin_of(d[2], o[0]) * (len(d[0]) + 1) + bin_of(d[0], o[2])) * (len(d[1]) + 1) + bin_of(d[1], o[3])


def state_count(d):
    return state_number([1e9] * 4, d) + 1


def update(Q, N, s, a, r, s1, dead, g):
    lr = 1 / (2 + N[s][a])  # this visit is not counted yet
    Q[s][a] += lr * (r + (0 if dead else g * max(Q[s1])) - Q[s][a])
    N[s][a] += 1


def select(Q, s):
    return max(ACTIONS, key=Q[s].__getitem__)


def choose_action(Q, s, p):
    return select(Q, s) if random() < p else choice(ACTIONS)


def greedy_chance(i, n):
    return 0.5 + 0.49 * math.sin(math.pi / 2 * i / n)


def train_game(w, Q, N, d, p):
    s = state_number(w.reset(), d)
    for _ in range(500):
        a = choose_action(Q, s, p)
        o, r, dead = w.step(a)
        s1 = state_number(o, d)
        update(Q, N, s, a, r, s1, dead, 0.92)
        if dead: break
        s = s1


def evaluate(w, Q, d):
    policy = [select(Q, s) for s in range(state_count(d))]
    n = 0
    for _ in range(50):
        o = w.reset()
        for _ in range(500):
            n += 1
            o, r, dead = w.step(policy[state_number(o, d)])
            if dead: break
    return n / 50


def experiment(w, d, games, every):
    Q, N = new_tables(state_count(d))
    ys = []
    for start in range(0, games, every):
        for i in range(start, min(games, start + every)):
            train_game(w, Q, N, d, greedy_chance(i, games))
        if start + every <= games:
            ys += [evaluate(w, Q, d)]
    return ys

plt.plot([greedy_chance(i, 500) for i in range(500)])
plt.title("p")
plt.show()

if __name__ == "__main__":
    main(globals())
