import random
import numpy
from environments.binning import bin_of
from environments.pole.physics import EVALUATION_GAMES, MAX_STEPS, PUSHES
from environments.pole.script import main
ACTIONS = range(5)
GAMMA = 0.95
DESIGNS = {"final": ([-.4, -.15, 0, .15, .4], [-.5, 0, .5], [-12, 12]), "try1": ([0], [0], []), "try2": ([0], [-1, 0, 1], [])}


def new_tables(states):
    both = numpy.zeros((2, states, 5))
    return both[0], both[1]


def state_number(observation, design):
    n = bin_of(design[0], observation[2])
    n = n * (len(design[1]) + 1) + bin_of(design[1], observation[3])
    n = n * (len(design[2]) + 1) + bin_of(design[2], observation[0])
    return n


def state_count(design):
    return int(numpy.prod([len(d) + 1 for d in design]))


def update(q, visits, state, action, reward, next_state, failed, gamma):
    visits[state][action] += 1
    w = 1 / (1 + visits[state][action])
    q[state][action] = numpy.dot([1 - w, w], [q[state][action], reward + (1 - failed) * gamma * max(q[next_state])])


def select(q, state):
    return list(q[state]).index(max(q[state]))


def choose_action(q, state, p):
    return select(q, state) if random.random() < p else random.randrange(0, 5)


def greedy_chance(game, games):
    return round(0.4 + 0.58 * game / games, 2)


def train_game(world, q, visits, design, p):
    cur = state_number(world.reset(), design)
    for step in range(MAX_STEPS):
        act = choose_action(q, cur, p)
        ob, rew, bad = world.step(act)
        nxt = state_number(ob, design)
        update(q, visits, cur, act, rew, nxt, bad, GAMMA)
        cur = nxt
        if bad:
            break


def evaluate(world, q, design):
    scores = []
    for game in range(EVALUATION_GAMES):
        ob = world.reset()
        for step in range(MAX_STEPS):
            ob, rew, bad = world.step(choose_action(q, state_number(ob, design), 0.95))
            if bad:
                break
        scores.append(step + 1)
    return numpy.average(scores)


def experiment(world, design, games, every):
    q, visits = new_tables(state_count(design))
    data = []
    for game in range(games):
        train_game(world, q, visits, design, greedy_chance(game, games))
        if (game + 1) % every == 0:
            data.append(evaluate(world, q, design))
    return data

if __name__ == "__main__":
    main(globals())
