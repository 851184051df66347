from random import Random
from environments.binning import bin_of
from environments.pole.physics import EVALUATION_GAMES, MAX_STEPS, PUSHES
from environments.pole.script import main
ACTIONS = range(5)
GAMMA = 0.9
_r = Random()
DESIGNS = {"L": ((-.25, -.1, 0, .1, .25), (-.6, -.2, 0, .2, .6), ()), "S": ((0,), (0,), ()), "M": ((-.1, 0, .1), (0,), ())}


def new_tables(states):
    return {a: [0.0] * states for a in ACTIONS}, {a: [0] * states for a in ACTIONS}


def state_number(observation, design):
    index = 0
    for value, edges in zip([observation[i] for i in (2, 3, 0)], design):
        index *= len(edges) + 1
        index += bin_of(edges, value)
    return index


def state_count(design):
    sizes = [len(edges) + 1 for edges in design]
    return sizes[0] * sizes[1] * sizes[2]


def update(q, visits, state, action, reward, next_state, failed, gamma):
    visits[action][state] += 1
    later = 0.0 if failed else max(col[next_state] for col in q.values())
    q[action][state] += (reward + gamma * later - q[action][state]) / (1 + visits[action][state])


def select(q, state):
    return min(ACTIONS, key=lambda a: -q[a][state])


def choose_action(q, state, p):
    return select(q, state) if _r.random() < p else _r.choice(ACTIONS)


def greedy_chance(game, games):
    return 0.5 + 0.5 * game / max(1, games - 1)


def train_game(world, q, visits, design, p):
    view = world.reset()
    for _ in range(MAX_STEPS):
        origin = state_number(view, design)
        push = choose_action(q, origin, p)
        view, reward, failed = world.step(push)
        update(q, visits, origin, push, reward, state_number(view, design), failed, GAMMA)
        if failed:
            break


def evaluate(world, q, design):
    steps = 0
    for _ in range(EVALUATION_GAMES):
        view, limit, failed = world.reset(), steps + MAX_STEPS, False
        while steps < limit and not failed:
            view, _, failed = world.step(select(q, state_number(view, design)))
            steps += 1
    return steps / EVALUATION_GAMES


def experiment(world, design, games, every):
    q, visits = new_tables(state_count(design))
    averages = []
    for block in range(games // every):
        for game in range(every):
            train_game(world, q, visits, design, greedy_chance(game, games))
        averages.append(evaluate(world, q, design))
    for game in range(games % every):
        train_game(world, q, visits, design, greedy_chance(game, games))
    return averages

if __name__ == "__main__":
    main(globals())
