"""Finds out a CartPole agent's design, inside the sandbox."""

from collections.abc import Hashable, Iterator
from random import Random
from typing import Any

from msgspec import Struct

from environments.cartpole.physics import ANGLE_LIMIT, POSITION_LIMIT, Observation
from graders.author.probes import (
    Code,
    Grid,
    MemoryWatch,
    Reading,
    Refusal,
    Refused,
    Reward,
    Rule,
    Rules,
    find_grid,
    find_reward,
    find_rule,
    random_point,
    tabulate,
)

from .probes import CartPoleProbes

# Each reach is a little beyond what the step that ends an episode can bring.
READINGS = (
    Reading("position", reach=2.55, usual=POSITION_LIMIT),
    Reading("velocity", reach=6.0, usual=2.0),
    Reading("angle", reach=0.3, usual=ANGLE_LIMIT),
    Reading("angular velocity", reach=4.5, usual=2.0),
)
_REWARD_CASES = 300
_EPISODES_AT_A_TIME = 15_000


class Found(Struct, tag=True):
    grid: Grid
    reward: Reward
    rule: Rule
    alphas: list[float]
    epsilons: list[float]


def find_design(code: Code, episodes: int) -> Iterator[Found | Refusal | None]:
    """With its schedules for this many episodes. Each None is a sign of life, for the time limit."""
    try:
        yield from _find(code.shared(CartPoleProbes).new_agent("shape_reward", "discretize"), episodes)
    except Refused as refused:
        yield Refusal(str(refused))


def _find(agent: Any, episodes: int) -> Iterator[Found | None]:
    memory = MemoryWatch()
    alphas: list[float] = []
    epsilons: list[float] = []
    for first in range(0, episodes, _EPISODES_AT_A_TIME):
        for values, schedule in ((alphas, agent.learning_rate), (epsilons, agent.exploration_rate)):
            if len(values) == first:  # it has not failed yet
                values += tabulate(schedule, min(_EPISODES_AT_A_TIME, episodes - first), memory, first)
            yield None

    random = Random(0)
    points = [random_point(READINGS, random) for _ in range(_REWARD_CASES)]
    formula = find_reward(
        lambda *numbers: agent.shape_reward(numbers[:4], 1.0, bool(numbers[5])),
        [(*point, 1.0, float(_has_ended(point))) for point in points],
    )

    rules = Rules.of(agent)
    new_table = rules.tables(list(dict.fromkeys(agent.discretize(point) for point in points if not _has_ended(point))))
    table = new_table()
    outside_the_table: set[Hashable] = set()

    def cell_of(point: Any) -> Hashable:
        state = agent.discretize(point)
        try:
            return table.cell(state)
        except IndexError:
            if not _has_ended(point):
                raise Refused("some of its states are not in its table") from None
            outside_the_table.add(state)
            return "outside", state

    yield None
    grid, examples = find_grid(cell_of, READINGS)
    yield None
    states = [state for state in map(agent.discretize, examples) if state not in outside_the_table]
    for state in outside_the_table:  # harmless after a fall, unless the update looks it up and fails
        agent.update(table.q, states[0], 0, 1.0, state, True, alphas[0], agent.GAMMA)
    rule = find_rule(rules, states, alphas, epsilons)
    memory.require_unchanged()
    yield Found(grid, Reward(formula), rule, alphas, epsilons)


def _has_ended(observation: Observation | tuple[float, ...]) -> bool:
    return abs(observation[0]) > POSITION_LIMIT or abs(observation[2]) > ANGLE_LIMIT
