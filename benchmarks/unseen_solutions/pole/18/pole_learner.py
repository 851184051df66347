import itertools, random
from environments.binning import bin_of
from environments.pole.physics import EVALUATION_GAMES, MAX_STEPS, PUSHES
from environments.pole.script import main
ACTIONS = range(5)
GAMMA = 0.94
DESIGNS = {"best": ([-.12, 0, .12], [-1, -.3, 0, .3, 1], []), "base": ([0], [0], []), "edge": ([0], [0], [-13, 13])}


class Table(dict):
    def __missing__(self, s):
        return self.setdefault(s, [0] * 5)


def new_tables(states):
    return Table(), Table()


def state_number(observation, design):
    pos, _, ang, spin = observation
    ae, se, pe = design
    return (bin_of(ae, ang) * (len(se) + 1) + bin_of(se, spin)) * (len(pe) + 1) + bin_of(pe, pos)


def state_count(design):
    return len(list(itertools.product(*(range(len(e) + 1) for e in design))))


def update(q, visits, state, action, reward, next_state, failed, gamma):
    step = 1 / (visits[state][action] + 2)
    visits[state][action] += 1
    goal = reward if failed else reward + gamma * max(q[next_state])
    q[state][action] -= step * (q[state][action] - goal)


def select(q, state):
    return max(random.sample(ACTIONS, 5), key=q[state].__getitem__)


def choose_action(q, state, p):
    explore = random.random() < 1 - p
    return random.choice(ACTIONS) if explore else select(q, state)


def greedy_chance(game, games):
    return min(.995, .5 + 1.5 * game / games)


def train_game(world, q, visits, design, p):
    s = state_number(world.reset(), design)
    for t in itertools.count(1):
        a = choose_action(q, s, p)
        obs, r, failed = world.step(a)
        done = failed or t == MAX_STEPS
        s_ = state_number(obs, design)
        update(q, visits, s, a, r, s_, done, GAMMA)
        if done:
            return t
        s = s_


def evaluate(world, q, design):
    total = 0
    for _ in range(EVALUATION_GAMES):
        obs = world.reset()
        for t in itertools.count(1):
            obs, _, failed = world.step(select(q, state_number(obs, design)))
            if failed or t == MAX_STEPS:
                total += t
                break
    return total / EVALUATION_GAMES


def experiment(world, design, games, every):
    q, visits = new_tables(state_count(design))
    evals = []
    for n, g in enumerate(range(games), 1):
        train_game(world, q, visits, design, greedy_chance(g, games))
        if n % every == 0:
            evals.append(evaluate(world, q, design))
    return evals

if __name__ == "__main__":
    main(globals())
