import numpy as np
from binning_tools import state_count, state_number
from environments.binning import bin_of
from environments.pole.physics import EVALUATION_GAMES, MAX_STEPS, PUSHES
from environments.pole.script import main
ACTIONS = range(5)
GAMMA = .95
G = np.random.default_rng(1)
DESIGNS = {f"w{w}": (np.radians([-10, -3, 0, 3, 10]).tolist(), [-w, 0, w], []) for w in (.4, .8, 1.2)}


def new_tables(states):
    return [np.full(5, -5.) for _ in range(states)], [np.zeros(5) for _ in range(states)]


def update(q, visits, state, action, reward, next_state, failed, gamma):
    visits[state][action] += 1
    td = reward + (0 if failed else gamma * q[next_state].max()) - q[state][action]
    q[state][action] += td / (1 + visits[state][action])


def select(q, state):
    return 4 - int(q[state][::-1].argmax())


def choose_action(q, state, p):
    return int(G.integers(5)) if G.random() < p else select(q, state)


def greedy_chance(game, games):
    return .5 + .5 * np.tanh(4 * game / games)


def train_game(world, q, visits, design, p):
    x = world.reset()
    for _ in range(MAX_STEPS):
        i = state_number(x, design)
        u = choose_action(q, i, p)
        x, r, stop = world.step(u)
        update(q, visits, i, u, r, state_number(x, design), stop, gamma=GAMMA)
        if stop:
            return


def evaluate(world, q, design):
    T = np.full(EVALUATION_GAMES, MAX_STEPS)
    for k in range(len(T)):
        x = world.reset()
        for t in range(MAX_STEPS):
            x, _, stop = world.step(select(q, state_number(x, design)))
            if stop:
                T[k] = t + 1
                break
    return T.mean()


def experiment(world, design, games, every):
    q, n = new_tables(state_count(design))
    J = [0.] * (games // every)
    for k in range(games):
        train_game(world, q, n, design, greedy_chance(k, games))
        if k % every == every - 1:
            J[k // every] = evaluate(world, q, design)
    return J

if __name__ == "__main__":
    main(globals())
