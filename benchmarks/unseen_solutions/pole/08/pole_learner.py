from qrules import ACTIONS, new_tables, update, select, choose_action
from bisect import bisect
from environments.binning import bin_of
from environments.pole.physics import EVALUATION_GAMES, MAX_STEPS, PUSHES
from environments.pole.script import main
GAMMA = 0.95
DESIGNS = {"one": ([-.3, -.1, 0, .1, .3], [-1.2, -.4, 0, .4, 1.2], []), "two": ([0], [0], []), "three": ([0], [-1, 0, 1], [])}
history = []


def state_number(observation, design):
    total, weight = 0, 1
    for edges, i in zip(design, [2, 3, 0]):
        total += weight * bisect(edges, observation[i])
        weight *= len(edges) + 1
    return total


def state_count(design):
    return 1 if not design else (len(design[0]) + 1) * state_count(design[1:])


def greedy_chance(game, games):
    return 1 - 0.5 / (1 + 40 * game / games)


def train_game(world, q, visits, design, p):
    path = [state_number(world.reset(), design)]
    while len(path) <= MAX_STEPS:
        act = choose_action(q, path[-1], p)
        result = world.step(act)
        path.append(state_number(result[0], design))
        update(q, visits, path[-2], act, result[1], path[-1], result[2], GAMMA)
        if result[2]:
            break
    history.append(len(path) - 1)


def evaluate(world, q, design):
    mean = 0.0
    for k in range(EVALUATION_GAMES):
        obs = world.reset()
        for t in range(MAX_STEPS):
            obs, _, over = world.step(select(q, state_number(obs, design)))
            if over:
                break
        mean += (t + 1 - mean) / (k + 1)
    return mean


def experiment(world, design, games, every):
    history.clear()
    q, visits = new_tables(state_count(design))
    marks, out = range(every - 1, games, every), []
    for g in range(games):
        train_game(world, q, visits, design, greedy_chance(g, games))
        if g in marks:
            out.append(evaluate(world, q, design))
    return out
if __name__ == "__main__":
    if input("Run? ") != "n":
        main(globals())
