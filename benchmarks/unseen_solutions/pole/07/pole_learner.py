import argparse
import numpy as np
from environments.binning import bin_of
from environments.pole.physics import EVALUATION_GAMES, MAX_STEPS, PUSHES
from environments.pole.script import main
ACTIONS = range(5)
GAMMA = 0.94


def mirror(*xs):
    return sorted([0, *xs, *(-x for x in xs)])
DESIGNS = {"m1": (mirror(.06, .2), mirror(.3, 1), ()), "m2": (mirror(), mirror(), ()), "m3": (mirror(.1), mirror(.5), mirror(11))}


def new_tables(states):
    # the second table holds 1 + visits
    return np.zeros((5, states), "f4"), np.ones((5, states))


def state_number(observation, design):
    A, W, X = design
    return int(np.dot([bin_of(A, observation[2]), bin_of(W, observation[3]), bin_of(X, observation[0])], [(len(W) + 1) * (len(X) + 1), len(X) + 1, 1]))


def state_count(design):
    return int(np.prod(np.array(list(map(len, design))) + 1))


def update(q, visits, state, action, reward, next_state, failed, gamma):
    visits[action, state] += 1
    y = reward if failed else reward + gamma * np.max(q[:, next_state])
    q[action, state] += (y - q[action, state]) / visits[action, state]


def select(q, state):
    return int(np.argmax(q[:, state]))


def choose_action(q, state, p):
    return select(q, state) if np.random.rand() < p else np.random.randint(5)


def greedy_chance(game, games):
    return 1 - 0.5 * 0.01 ** (game / games)


def train_game(world, q, visits, design, p):
    obs, left = world.reset(), MAX_STEPS
    while left:
        s = state_number(obs, design)
        a = choose_action(q, s, p)
        obs, r, failed = world.step(a)
        update(q, visits, s, a, r, state_number(obs, design), failed, GAMMA)
        left = 0 if failed else left - 1


def evaluate(world, q, design):
    runs = []
    while len(runs) < EVALUATION_GAMES:
        obs, t, failed = world.reset(), 0, False
        while not (failed or t == MAX_STEPS):
            obs, _, failed = world.step(choose_action(q, state_number(obs, design), 1.0))
            t += 1
        runs.append(t)
    return float(np.mean(runs))


def experiment(world, design, games, every):
    q, n = new_tables(state_count(design))
    res, due = [], every
    for g in range(games):
        train_game(world, q, n, design, greedy_chance(g, games))
        due -= 1
        if due == 0:
            res.append(evaluate(world, q, design))
            due = every
    return res
if __name__ == "__main__":
    ap = argparse.ArgumentParser()
    ap.add_argument("--gamma", type=float, default=GAMMA)
    GAMMA = ap.parse_known_args()[0].gamma
    main(globals())
