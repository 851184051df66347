import random
from array import array
from math import prod
from environments.binning import bin_of
from environments.pole.physics import EVALUATION_GAMES, MAX_STEPS, PUSHES
from environments.pole.script import main
ACTIONS = range(5)
GAMMA = 0.91
DESIGNS = {"p": ([-.3, -.08, 0, .08, .3], [0], []), "q": ([0], [0], []), "r": ([0], [-1, 0, 1], [])}


def new_tables(states: int):
    return [array("d", [0] * 5) for _ in range(states)], [array("l", [0] * 5) for _ in range(states)]


def state_count(design) -> int:
    return prod(len(e) + 1 for e in design)


def state_number(observation, design) -> int:
    return sum(bin_of(design[k], observation[i]) * prod(len(e) + 1 for e in design[k + 1:]) for k, i in enumerate((2, 3, 0)))


def update(q, visits, state, action, reward, next_state, failed, gamma):
    visits[state][action] += 1
    if failed:
        return  # nothing follows
    row = q[state]
    row[action] += (reward + gamma * max(q[next_state]) - row[action]) / (visits[state][action] + 1)


def select(q, state) -> int:
    top = max(q[state])
    return random.choice([a for a, v in enumerate(q[state]) if v == top])


def choose_action(q, state, p) -> int:
    return select(q, state) if random.uniform(0, 1) < p else random.randint(0, 4)


def greedy_chance(game, games) -> float:
    return (game / games) ** .25


def train_game(world, q, visits, design, p):
    s, t, end = state_number(world.reset(), design), 0, False
    while not end and t < MAX_STEPS:
        a = choose_action(q, s, p)
        o, r, end = world.step(a)
        z = state_number(o, design)
        update(q, visits, s, a, r, z, end, GAMMA)
        s, t = z, t + 1


def evaluate(world, q, design) -> float:
    ts = []
    for _ in range(EVALUATION_GAMES):
        o = world.reset()
        for t in range(1, MAX_STEPS + 1):
            o, _, end = world.step(select(q, state_number(o, design)))
            if end:
                break
        ts.append(t)
    return sum(ts) / len(ts)


def experiment(world, design, games, every) -> list:
    (q, v), out = new_tables(state_count(design)), []
    for g in range(games):
        train_game(world, q, v, design, greedy_chance(g, games))
        if not (g + 1) % every:
            out.append(evaluate(world, q, design))
    return out

if __name__ == "__main__":
    main(globals())
