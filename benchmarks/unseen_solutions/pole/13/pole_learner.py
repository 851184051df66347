import random
from collections import defaultdict
from environments.binning import bin_of
from environments.pole.physics import EVALUATION_GAMES, MAX_STEPS, PUSHES
from environments.pole.script import main
ACTIONS = range(5)
GAMMA = 0.95
DESIGNS = {"first": ([-.1, 0, .1], [-.3, 0, .3], ()), "second": ([0], [0], ()), "third": ([0], [0], (-9, 9))}


def new_tables(states):
    return defaultdict(float), defaultdict(int)


def state_number(observation, design):
    n = 0
    for k in range(3):
        n = n * (len(design[k]) + 1) + bin_of(design[k], observation[(k + 2) % 4])
    return n


def state_count(design):
    return state_number((99, 99, 99, 99), design) + 1


def update(q, visits, state, action, reward, next_state, failed, gamma):
    visits[state, action] += 1
    alpha = 1 / (1 + sum(visits[state, a] for a in ACTIONS))
    if not failed:
        reward += gamma * max(q[next_state, a] for a in ACTIONS)
    q[state, action] += alpha * (reward - q[state, action])


def select(q, state):
    return max((q[state, a], a) for a in ACTIONS)[1]


def choose_action(q, state, p):
    return random.randrange(5) if random.random() >= p else select(q, state)


def greedy_chance(game, games):
    return .5 if game < games / 5 else .97


def train_game(world, q, visits, design, p):
    new = state_number(world.reset(), design)
    for _ in range(MAX_STEPS):
        old, act = new, choose_action(q, new, p)
        obs, pay, fell = world.step(act)
        new = state_number(obs, design)
        update(q, visits, old, act, pay, new, fell, GAMMA)
        if fell:
            break


def evaluate(world, q, design):
    def one():
        obs, n, fell = world.reset(), 0, False
        while n < MAX_STEPS and not fell:
            obs, _, fell = world.step(select(q, state_number(obs, design)))
            n += 1
        return n
    return sum(one() for _ in range(50)) / 50


def experiment(world, design, games, every):
    t, found = new_tables(state_count(design)), []
    for g in range(games):
        train_game(world, t[0], t[1], design, greedy_chance(g, games))
        if (g + 1) % every == 0:
            found.append(evaluate(world, t[0], design))
    return found

if __name__ == "__main__":
    main(globals())
