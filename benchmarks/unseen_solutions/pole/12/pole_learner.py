import numpy as np
from environments.binning import bin_of
from environments.pole.physics import EVALUATION_GAMES, MAX_STEPS, PUSHES
from environments.pole.script import main
ACTIONS = range(5)
GAMMA = 0.9
DESIGNS = {str(n): (list(np.linspace(-.2, .2, n)), [-.4, 0, .4], []) for n in (5, 3, 9)}


def new_tables(states):
    q = np.zeros((states, 5))
    return q, q.astype(int)


def shape(design):
    return tuple(len(e) + 1 for e in design)


def state_number(observation, design):
    return int(np.ravel_multi_index([bin_of(e, observation[i]) for e, i in zip(design, (2, 3, 0))], shape(design)))


def state_count(design):
    a, w, x = shape(design)
    return ((a - 1) * w + (w - 1)) * x + (x - 1)


def update(q, visits, state, action, reward, next_state, failed, gamma):
    visits[state, action] += 1
    alpha = 1 / (1 + visits[state, action])
    target = reward if failed else reward + gamma * q[next_state].max()
    q[state, action] = (1 - alpha) * q[state, action] + alpha * target


def select(q, state):
    return np.argmax(q[state])


def choose_action(q, state, p):
    return select(q, state) if np.random.random() < p else np.random.choice(5)


def greedy_chance(game, games):
    return np.interp(game, [0, games / 2], [.4, .98])


def train_game(world, q, visits, design, p):
    obs = world.reset()
    for _ in range(MAX_STEPS):
        s = state_number(obs, design)
        obs, r, done = world.step(a := choose_action(q, s, p))
        update(q, visits, s, a, r, state_number(obs, design), done, GAMMA)
        if done:
            break


def evaluate(world, q, design):
    alive = np.zeros((EVALUATION_GAMES, MAX_STEPS))
    for row in alive:
        obs = world.reset()
        for t in range(MAX_STEPS):
            row[t] = 1
            obs, _, done = world.step(select(q, state_number(obs, design)))
            if done:
                break
    return alive.sum(1).mean()


def experiment(world, design, games, every):
    q, n = new_tables(state_count(design))
    y = []
    for i in range(games):
        train_game(world, q, n, design, greedy_chance(i, games))
        if (i + 1) % every == 0:
            y.append(evaluate(world, q, design))
    return y

if __name__ == "__main__":
    main(globals())
