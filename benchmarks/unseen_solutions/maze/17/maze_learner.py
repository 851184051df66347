import random as rnd
from collections import OrderedDict
from environments.maze.script import main
GAMMA = .95

def new_table(): return OrderedDict()

def learning_rate(ep): return .9

def exploration_rate(ep): return .4 + .6 / (1 + ep / 500)

def encode(m, p, hs): return repr((tuple(map(int, p)), tuple(map(bool, hs))))

def state_count(m): return (m.width * m.height - len(m.walls)) * 2 ** len(m.hearts)

def select(q, s):
    v = q.setdefault(s, [0.] * 4)
    return max(rnd.sample(range(4), 4), key=v.__getitem__)

def choose_action(q, s, e):
    return rnd.getrandbits(2) if rnd.random() < e else select(q, s)

def update(q, s, a, r, s2, end, lr, g):
    v = q.setdefault(s, [0.] * 4)
    if not end and s2 != s:  # only if we got somewhere
        r += g * max(q.get(s2, [0.]))
    v[a] += lr * (r - v[a])

main(globals())
