import random
from environments.binning import bin_of
from environments.pole.physics import EVALUATION_GAMES, MAX_STEPS, PUSHES
from environments.pole.script import main
ACTIONS, GAMMA = range(5), .95
DESIGNS = {"x": ([-.2, -.1, 0, .1, .2], [-.5, 0, .5], [-11, 11]), "y": ([0], [0], []), "z": ([0], [0], [0])}


def new_tables(n): return [[0.] * 5 for _ in range(n)], [[0] * 5 for _ in range(n)]


def state_number(o, d): return (bin_of(d[0], o[2]) * len(d[1]) + bin_of(d[1], o[3])) * (len(d[2]) + 1) + bin_of(d[2], o[0])


def state_count(d): return (len(d[0]) + 1) * (len(d[1]) + 1) * (len(d[2]) + 1)


def update(q, v, s, a, r, t, f, g):
    v[s][a] += 1
    q[s][a] += (r + (0 if f else g * max(q[t])) - q[s][a]) / (1 + v[s][a])


def select(q, s): return max(ACTIONS, key=lambda a: q[s][a])


def choose_action(q, s, p): return select(q, s) if random.random() < p else random.choice(ACTIONS)


def greedy_chance(g, n): return .45 + .54 * g / n


def train_game(w, q, v, d, p):
    s = state_number(w.reset(), d)
    for _ in range(MAX_STEPS):
        a = choose_action(q, s, p); o, r, f = w.step(a); t = state_number(o, d)
        update(q, v, s, a, r, t, f, GAMMA); s = t
        if f: return


def evaluate(w, q, d):
    c = 0
    for _ in range(50):
        o = w.reset()
        for _ in range(MAX_STEPS):
            o, r, f = w.step(select(q, state_number(o, d))); c += 1
            if f: break
    return c / 50


def experiment(w, d, n, k):
    q, v = new_tables(state_count(d)); L = []
    for g in range(n):
        train_game(w, q, v, d, greedy_chance(g, n))
        if g % k == k - 1: L.append(evaluate(w, q, d))
    return L

if __name__ == "__main__":
    main(globals())
