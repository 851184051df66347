import numpy as np
from environments.binning import bin_of
from environments.pole.physics import EVALUATION_GAMES, MAX_STEPS, PUSHES
from environments.pole.script import main
ACTIONS = np.arange(5)
GAMMA = 0.93
rng = np.random.default_rng()
DESIGNS = {f"{len(a)} edges": (np.deg2rad(a), np.array([-1, -.3, 0, .3, 1]), np.array([])) for a in ([-12, -4, 0, 4, 12], [-5, 0, 5], [0])}


def new_tables(states):
    return np.zeros((states, 5)), np.zeros((states, 5), dtype=np.int64)


def state_number(observation, design):
    bins = [np.searchsorted(e, observation[i], side="right") for e, i in zip(design, (2, 3, 0))]
    return np.ravel_multi_index(bins, [len(e) + 1 for e in design])


def state_count(design):
    return np.prod([len(e) + 1 for e in design])


def update(q, visits, state, action, reward, next_state, failed, gamma):
    k = state, action
    visits[k] += 1
    q[k] += (reward + gamma * q[next_state].max() * (not failed) - q[k]) / (1 + visits[k])


def select(q, state):
    return q[state].argmax()


def choose_action(q, state, p):
    return select(q, state) if rng.random() < p else rng.integers(5)


def greedy_chance(game, games):
    return 1 - .6 * np.exp(-6 * game / games)


def train_game(world, q, visits, design, p):
    s = state_number(world.reset(), design)
    for t in range(MAX_STEPS):
        a = choose_action(q, s, p)
        obs, r, failed = world.step(a)
        update(q, visits, s, a, r, s := state_number(obs, design), failed, GAMMA)
        if failed:
            break
    return t + 1


def evaluate(world, q, design):
    lengths = np.zeros(EVALUATION_GAMES)
    for i in range(lengths.size):
        obs, failed = world.reset(), False
        while not failed and lengths[i] < MAX_STEPS:
            obs, _, failed = world.step(select(q, state_number(obs, design)))
            lengths[i] += 1
    return lengths.mean()


def experiment(world, design, games, every):
    tables = new_tables(state_count(design))
    curve = []
    for g in range(1, games + 1):
        train_game(world, *tables, design, greedy_chance(g - 1, games))
        if not g % every:
            curve.append(evaluate(world, tables[0], design))
    return curve

if __name__ == "__main__":
    main(globals())
