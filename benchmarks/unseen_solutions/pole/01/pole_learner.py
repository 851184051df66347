import random
from math import radians
from environments.binning import bin_of
from environments.pole.physics import EVALUATION_GAMES, MAX_STEPS, PUSHES
from environments.pole.script import main
ACTIONS = range(5)
GAMMA = 0.95
DESIGNS = {"big": ([radians(x) for x in [-30, -20, -10, -5, 0, 5, 10, 20, 30]], [-1.5, -0.7, -0.25, 0, 0.25, 0.7, 1.5], [-11, 11]), "signs": ([0], [0], ()), "walls": ([0], [0], [-12, 12])}


def new_tables(states):
    q = []
    v = []
    for i in range(states):
        q.append([0, 0, 0, 0, 0])
        v.append([0, 0, 0, 0, 0])
    return q, v


def state_number(observation, design):
    a = bin_of(design[0], observation[2])
    b = bin_of(design[1], observation[3])
    c = bin_of(design[2], observation[0])
    return (a * (len(design[1]) + 1) + b) * (len(design[2]) + 1) + c


def state_count(design):
    return (len(design[0]) + 1) * (len(design[1]) + 1) * (len(design[2]) + 1)


def update(q, visits, state, action, reward, next_state, failed, gamma):
    visits[state][action] = visits[state][action] + 1
    alpha = 1 / (1 + visits[state][action])
    if failed == False:
        reward = reward + GAMMA * max(q[next_state])
    q[state][action] = (1 - alpha) * q[state][action] + alpha * reward


def select(q, state):
    return q[state].index(max(q[state]))


def choose_action(q, state, p):
    if random.random() < p:
        return select(q, state)
    return random.randint(0, 4)


def greedy_chance(game, games):
    return 0.5 + 0.5 * game / games


def train_game(world, q, visits, design, p):
    s = state_number(world.reset(), design)
    n = 0
    failed = False
    while not failed and n < 500:
        a = choose_action(q, s, p)
        o, r, failed = world.step(a)
        s2 = state_number(o, design)
        update(q, visits, s, a, r, s2, failed, GAMMA)
        s = s2
        n += 1


def evaluate(world, q, design):
    total = 0
    for g in range(50):
        o = world.reset()
        for i in range(500):
            o, r, failed = world.step(select(q, state_number(o, design)))
            total += 1
            if failed:
                break
    return total / 50


def experiment(world, design, games, every):
    q, v = new_tables(state_count(design))
    results = []
    for g in range(games):
        train_game(world, q, v, design, greedy_chance(g, games))
        if (g + 1) % every == 0:
            results.append(evaluate(world, q, design))
            print("game", g + 1, results[-1])
    return results

if __name__ == "__main__":
    main(globals())
