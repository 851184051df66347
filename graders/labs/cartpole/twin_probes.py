"""Finds out a CartPole agent's design, inside the sandbox."""

from collections.abc import Hashable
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
from graders.labs.cartpole.learner import agent_of

# Each reach is a little beyond what the step that ends an episode can bring.
READINGS = (
    Reading("position", reach=2.55, usual=POSITION_LIMIT),
    Reading("velocity", reach=6.0, usual=2.0),
    Reading("angle", reach=0.3, usual=ANGLE_LIMIT),
    Reading("angular velocity", reach=4.5, usual=2.0),
)
_REWARD_CASES = 300


class Found(Struct, tag=True):
    grid: Grid
    reward: Reward
    rule: Rule
    alphas: list[float]
    epsilons: list[float]


def find_design(code: Code, episodes: int) -> Found | Refusal:
    """With its schedules for this many episodes."""
    try:
        return _find(agent_of(code), episodes)
    except Refused as refused:
        return Refusal(str(refused))


def _find(agent: Any, episodes: int) -> Found:
    memory = MemoryWatch()
    alphas = tabulate(agent.learning_rate, episodes, memory)
    epsilons = tabulate(agent.exploration_rate, episodes, memory)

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

    grid, examples = find_grid(cell_of, READINGS)
    states = [state for state in map(agent.discretize, examples) if state not in outside_the_table]
    for state in outside_the_table:  # harmless after a fall, unless the update looks it up and fails
        agent.update(table.q, states[0], 0, 1.0, state, True, alphas[0], agent.GAMMA)
    rule = find_rule(rules, new_table, states, alphas, epsilons)
    memory.require_unchanged()
    return Found(grid, Reward(formula), rule, alphas, epsilons)


def _has_ended(observation: Observation | tuple[float, ...]) -> bool:
    return abs(observation[0]) > POSITION_LIMIT or abs(observation[2]) > ANGLE_LIMIT
