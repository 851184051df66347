import random, time
from math import pi
from environments.binning import bin_of
from environments.pole.physics import EVALUATION_GAMES, MAX_STEPS, PUSHES
from environments.pole.script import main
ACTIONS = range(len(PUSHES))
GAMMA = 0.9
R = random.Random(2027)
DEG = pi / 180
DESIGNS = {"A": ([-8 * DEG, 0, 8 * DEG], [-.5, 0, .5], [-12, 12]), "B": ([0], [0], []), "C": ([0], [-.3, 0, .3], [])}


def new_tables(states):
    return [[-R.random() / 1000 for a in ACTIONS] for s in range(states)], [[0] * 5 for s in range(states)]


def state_number(observation, design):
    x, v, th, om = observation
    i, j, k = (sum(val >= e for e in es) for val, es in zip((th, om, x), design))
    nj, nk = len(design[1]) + 1, len(design[2]) + 1
    return i * nj * nk + j * nk + k


def state_count(design):
    n = 1
    for es in design:
        n *= len(es) + 1
    return n


def update(q, visits, state, action, reward, next_state, failed, gamma):
    visits[state][action] += 1
    q[state][action] += (reward + gamma * max(q[next_state]) - q[state][action]) / (1 + visits[state][action])


def select(q, state):
    return sorted(ACTIONS, key=lambda a: q[state][a]).pop()


def choose_action(q, state, p):
    a = R.choice(ACTIONS)
    if R.random() < p:
        a = select(q, state)
    return a


def greedy_chance(game, games):
    return min(1, .2 + 2 * game / games)


def train_game(world, q, visits, design, p):
    now = world.reset()
    for tick in range(MAX_STEPS):
        a = choose_action(q, state_number(now, design), p)
        after, r, failed = world.step(a)
        update(q, visits, state_number(now, design), a, r, state_number(after, design), failed, GAMMA)
        if failed:
            break
        now = after


def evaluate(world, q, design):
    lost = 0
    for game in range(EVALUATION_GAMES):
        now = world.reset()
        for remaining in reversed(range(MAX_STEPS)):
            now, r, failed = world.step(select(q, state_number(now, design)))
            if failed:
                lost += remaining
                break
    return MAX_STEPS - lost / EVALUATION_GAMES


def experiment(world, design, games, every):
    t0, g, log = time.time(), 0, []
    q, visits = new_tables(state_count(design))
    while g < games:
        train_game(world, q, visits, design, greedy_chance(g, games))
        g += 1
        if g % every == 0:
            log.append(evaluate(world, q, design))
    print("took %.1f s" % (time.time() - t0))
    return log

for name, d in DESIGNS.items():
    print(name, state_count(d), "states")

if __name__ == "__main__":
    main(globals())
