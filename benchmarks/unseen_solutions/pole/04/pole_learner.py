import random
from tqdm import trange
from structures import Design, Grid
from environments.binning import bin_of
from environments.pole.physics import EVALUATION_GAMES, MAX_STEPS, PUSHES
from environments.pole.script import main
ACTIONS = range(5)
GAMMA: float = 0.95
DESIGNS = {"fine": Design([-.35, -.17, -.05, 0, .05, .17, .35], [-1, -.3, 0, .3, 1], [-12, 12]), "coarse": Design([0], [0], []), "spin": Design([0], [-.4, 0, .4], [])}


def new_tables(states: int) -> tuple[Grid, Grid]:
    return Grid(states, 0.0), Grid(states, 0)


def state_number(observation, design) -> int:
    d = Design(*design)
    x, _, angle, spin = observation
    return bin_of(d.angle, angle) + (len(d.angle) + 1) * (bin_of(d.spin, spin) + (len(d.spin) + 1) * bin_of(d.position, x))


def state_count(design) -> int:
    a, b, c = (len(e) + 1 for e in design)
    return a * b * c


def update(q: Grid, visits: Grid, state, action, reward, next_state, failed, gamma) -> None:
    visits.add(state, action, 1)
    future = 0 if failed else max(q.row(next_state))
    q.add(state, action, (reward + gamma * future - q.row(state)[action]) / (1 + visits.row(state)[action]))


def select(q: Grid, state: int) -> int:
    return max(zip(q.row(state), ACTIONS))[1]


def choose_action(q: Grid, state: int, p: float) -> int:
    return select(q, state) if random.random() < p else random.randrange(5)


def greedy_chance(game: int, games: int) -> float:
    return 0.3 + 0.7 * (game / games) ** 0.3


def train_game(world, q, visits, design, p) -> None:
    obs = world.reset()
    for _ in range(MAX_STEPS):
        state = state_number(obs, design)
        action = choose_action(q=q, state=state, p=p)
        obs, reward, failed = world.step(action)
        update(q, visits, state=state, action=action, reward=reward, next_state=state_number(obs, design), failed=failed, gamma=GAMMA)
        if failed:
            return


def _play(world, q, design) -> int:
    obs = world.reset()
    for t in range(1, MAX_STEPS + 1):
        obs, _, failed = world.step(select(q, state_number(obs, design)))
        if failed:
            return t
    return MAX_STEPS


def evaluate(world, q, design) -> float:
    return sum(_play(world, q, design) for _ in range(EVALUATION_GAMES)) / EVALUATION_GAMES


def experiment(world, design, games, every) -> list[float]:
    q, visits = new_tables(states=state_count(design))
    out = []
    for game in trange(games, leave=False):
        train_game(world, q, visits, design, p=greedy_chance(game=game, games=games))
        if (game + 1) % every == 0:
            out.append(evaluate(world, q, design))
    return out

if __name__ == "__main__":
    main(globals())
