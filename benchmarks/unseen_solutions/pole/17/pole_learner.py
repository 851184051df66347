import random
from functools import reduce
from environments.binning import bin_of
from environments.pole.physics import EVALUATION_GAMES, MAX_STEPS, PUSHES
from environments.pole.script import main
ACTIONS = range(5)
GAMMA = 0.95
DESIGNS = {"six": ([-.2, -.05, 0, .05, .2], [-.7, 0, .7], ()), "two": ([0], [0], ()), "four": ([-.1, 0, .1], [0], ())}


def new_tables(states):
    return [0.0] * (5 * states), [0] * (5 * states)


def state_number(observation, design):
    x, _, a, w = observation
    return reduce(lambda n, ev: n * (len(ev[0]) + 1) + bin_of(*ev), zip(design, (a, w, x)), 0)


def state_count(design):
    return reduce(lambda n, e: n * (len(e) + 1), design, 1)


def update(q, visits, state, action, reward, next_state, failed, gamma):
    i = 5 * state + action
    visits[i] += 1
    v = 0 if failed else max(q[5 * next_state:5 * next_state + 5])
    q[i] += (reward + gamma * v - q[i]) / (1 + visits[i])


def select(q, state):
    return max(ACTIONS, key=lambda a: q[5 * state + a])


def choose_action(q, state, p):
    return random.choice([select(q, state)] if random.random() < p else ACTIONS)
greedy_chance = lambda game, games: 1 - .5 * (1 - game / games) ** 2


def train_game(world, q, visits, design, p):
    state = state_number(world.reset(), design)
    for _ in range(MAX_STEPS):
        action = choose_action(q, state, p)
        obs, reward, failed = world.step(action)
        if failed:
            break
        following = state_number(obs, design)
        update(q, visits, state, action, reward, following, failed, GAMMA)
        state = following


def greedy_steps(world, q, design):
    obs = world.reset()
    for _ in range(MAX_STEPS):
        obs, _, failed = world.step(select(q, state_number(obs, design)))
        yield 1
        if failed:
            return


def evaluate(world, q, design):
    return sum(sum(greedy_steps(world, q, design)) for _ in range(50)) / 50


def experiment(world, design, games, every):
    tables, points = new_tables(state_count(design)), []
    for game in range(games):
        train_game(world, *tables, design, greedy_chance(game, games))
        if (game + 1) % every == 0:
            points.append(evaluate(world, tables[0], design))
    return points

if __name__ == "__main__":
    main(globals())
