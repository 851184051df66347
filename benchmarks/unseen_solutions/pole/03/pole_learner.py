import math, random, statistics
from collections import Counter
from environments.binning import bin_of
from environments.pole.physics import EVALUATION_GAMES, MAX_STEPS, PUSHES
from environments.pole.script import main
ACTIONS = range(len(PUSHES))
GAMMA = 0.9
DESIGNS = {"mid": ((-.2, -.07, 0, .07, .2), (-.5, 0, .5), ()), "tiny": ((0,), (0,), ()), "pos": ((0,), (-.5, 0, .5), (-10, 10))}


def new_tables(states):
    return {(s, a): 0.0 for s in range(states) for a in ACTIONS}, Counter()


def state_number(observation, design):
    x, _, th, w = observation
    n = 0
    for edges, value in reversed(list(zip(design, (th, w, x)))):
        n = n * (len(edges) + 1) + bin_of(edges, value)
    return n


def state_count(design):
    return math.prod(len(e) + 1 for e in design)


def update(q, visits, state, action, reward, next_state, failed, gamma):
    visits[state, action] += 1
    target = reward if failed else reward + gamma * max(q[next_state, a] for a in ACTIONS)
    q[state, action] += (target - q[state, action]) / (visits[state, action] + 1)


def select(q, state):
    return max(ACTIONS, key=lambda a: (q[state, a], random.random()))


def choose_action(q, state, p):
    return random.choice(ACTIONS) if random.random() >= p else select(q, state)


def greedy_chance(game, games):
    return min(0.99, 0.4 + game / games)


def rollout(world, design, policy):
    s = state_number(world.reset(), design)
    for _ in range(MAX_STEPS):
        a = policy(s)
        obs, r, failed = world.step(a)
        nxt = state_number(obs, design)
        yield s, a, r, nxt, failed
        if failed:
            return
        s = nxt


def train_game(world, q, visits, design, p):
    for step in rollout(world, design, lambda s: choose_action(q, s, p)):
        update(q, visits, *step, gamma=GAMMA)


def evaluate(world, q, design):
    return statistics.mean(len(list(rollout(world, design, lambda s: select(q, s)))) for _ in range(EVALUATION_GAMES))


def experiment(world, design, games, every):
    q, visits = new_tables(state_count(design))
    def run():
        for g in range(games):
            train_game(world, q, visits, design, greedy_chance(g, games))
            if g % every == every - 1:
                yield evaluate(world, q, design)
    return list(run())

if __name__ == "__main__":
    main(globals())
