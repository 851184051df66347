import copy
import random
from environments.binning import bin_of
from environments.pole.physics import EVALUATION_GAMES, MAX_STEPS, PUSHES
from environments.pole.script import main
ACTIONS = range(len(PUSHES))
GAMMA = 0.95
DESIGNS = {"main": ([-.15, -.04, 0, .04, .15], [-.9, -.25, 0, .25, .9], ()), "signs": ([0], [0], ()), "walls": ([0], [0], (-10, 10))}


class Game:
    def __init__(self, world, design):
        self.world, self.design, self.steps, self.failed = world, design, 0, False
        self.state = state_number(world.reset(), design)

    def __bool__(self):
        return not self.failed and self.steps < MAX_STEPS

    def push(self, action):
        before = self.state
        obs, reward, self.failed = self.world.step(action)
        self.state = state_number(obs, self.design)
        self.steps += 1
        return before, action, reward, self.state, self.failed


def new_tables(states):
    return [{f: 0.0 for f in PUSHES} for _ in range(states)], [{f: 0 for f in PUSHES} for _ in range(states)]


def state_number(observation, design):
    angles, spins, places = design
    n = bin_of(spins, observation[3]) * (len(angles) + 1) + bin_of(angles, observation[2])
    return n * (len(places) + 1) + bin_of(places, observation[0])


def state_count(design):
    angles, spins, places = map(len, design)
    return (angles + 1) * (spins + 1) * (places + 1)


def update(q, visits, state, action, reward, next_state, failed, gamma):
    force = PUSHES[action]
    visits[state][force] += 1
    alpha = (1 + visits[state][force]) ** -1
    best = 0 if failed else max(q[next_state].values())
    q[state][force] += alpha * (reward + gamma * best - q[state][force])


def select(q, state):
    return max((2, 1, 3, 0, 4), key=lambda a: q[state][PUSHES[a]])


def choose_action(q, state, p):
    return int(random.random() * 5) if random.random() >= p else select(q, state)


def greedy_chance(game, games):
    return 1 - 0.55 * (1 - game / games) ** 3


def train_game(world, q, visits, design, p):
    game = Game(world, design)
    while game:
        update(q, visits, *game.push(choose_action(q, game.state, p)), GAMMA)


def evaluate(world, q, design):
    frozen, total = copy.deepcopy(q), 0
    for _ in range(EVALUATION_GAMES):
        game = Game(world, design)
        while game:
            game.push(select(frozen, game.state))
        total += game.steps
    return total / EVALUATION_GAMES


def experiment(world, design, games, every):
    q, visits = new_tables(state_count(design))
    curve = []
    for i in range(games):
        train_game(world, q, visits, design, greedy_chance(i, games))
        curve += [evaluate(world, q, design)] if (i + 1) % every == 0 else []
    return curve

if __name__ == "__main__":
    main(globals())
