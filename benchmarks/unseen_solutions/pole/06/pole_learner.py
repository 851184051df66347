import random
from functools import lru_cache
from itertools import product
from environments.binning import bin_of
from environments.pole.physics import EVALUATION_GAMES, MAX_STEPS, PUSHES
from environments.pole.script import main
ACTIONS = tuple(range(5))
GAMMA = 0.95
DESIGNS = {"mine": ([-.26, -.09, 0, .09, .26], [-.6, 0, .6], [-13, 13]), "signs only": ([0], [0], ()), "angle": ([-.1, 0, .1], [0], ())}
@lru_cache(None)
def numbering(*sizes):
    return {c: i for i, c in enumerate(product(*[range(n + 1) for n in sizes]))}


def new_tables(states):
    return tuple({s: dict.fromkeys(ACTIONS, v) for s in range(states)} for v in (-1.0, 0))


def state_number(observation, design):
    x, v, a, w = observation
    return numbering(*map(len, design))[tuple(map(bin_of, design, (a, w, x)))]


def state_count(design):
    return len(numbering(*map(len, design)))


def update(q, visits, state, action, reward, next_state, failed, gamma):
    n = visits[state][action] = visits[state][action] + 1
    sample = reward + (0 if failed else gamma * max(q[next_state].values()))
    q[state][action] = (n * q[state][action] + sample) / (n + 1)


def select(q, state):
    return max(q[state], key=q[state].get)


def choose_action(q, state, p):
    weights = [(1 - p) / 5] * 5
    weights[select(q, state)] += p
    return random.choices(ACTIONS, weights)[0]


def greedy_chance(game, games):
    return (0.5, 0.8, 0.95, 0.99)[min(3, 4 * game // games)]


def play(world, q, design, visits=None, p=None):
    here = state_number(world.reset(), design)
    for steps in range(1, MAX_STEPS + 1):
        push = select(q, here) if p is None else choose_action(q, here, p)
        seen, paid, failed = world.step(push)
        there = state_number(seen, design)
        if p is not None:
            update(q, visits, here, push, paid, there, failed, GAMMA)
        if failed:
            break
        here = there
    return steps


def train_game(world, q, visits, design, p):
    play(world, q, design, visits, p)


def evaluate(world, q, design):
    scores = [play(world, q, design) for _ in range(EVALUATION_GAMES)]
    return sum(scores) / len(scores)


def experiment(world, design, games, every):
    q, visits = new_tables(state_count(design))
    scores = {}
    for played, p in enumerate([greedy_chance(g, games) for g in range(games)], 1):
        train_game(world, q, visits, design, p)
        if played % every == 0:
            scores[played] = evaluate(world, q, design)
    return list(scores.values())

if __name__ == "__main__":
    main(globals())
