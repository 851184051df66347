"""Finds out a pole learner's design, inside the sandbox. The student wrote the loop too, so that is watched at work."""

from collections.abc import Callable
from dataclasses import replace
from itertools import cycle
from random import Random
from typing import Any

from msgspec import Struct, structs

from environments.pole.agent import Agent
from environments.pole.physics import FAILURE_REWARD, FLAT, POLE, WALL, Simulator
from graders.author.probes import (
    Code,
    Grid,
    MemoryWatch,
    Reading,
    Refusal,
    Refused,
    Reward,
    Rule,
    find_grid,
    find_reward,
    find_rule,
    random_point,
    tabulate,
)

from .learner import by_position
from .probes import PoleProbes
from .twin_tables import Tables

# Each reach is beyond what any game can bring.
READINGS = (
    Reading("position", reach=WALL + 1, usual=WALL),
    Reading("velocity", reach=45.0, usual=6.0),
    Reading("angle", reach=FLAT + 0.4, usual=0.5),
    Reading("angular velocity", reach=16.0, usual=1.5),
)
_RANDOM_POINTS = 3000
_CHANCE_OF_FAILING = 0.003  # at each step of a tour, so that some games last all 500 steps
_STEPS_PER_GAME = 200  # they then average more than this


class Found(Struct, tag=True):
    grid: Grid
    reward: Reward
    rule: Rule
    epsilons: list[float]  # 1 − p, for each game


def find_design(code: Code, design: int, games: int) -> Found | Refusal:
    """For one of the student's DESIGNS, in a run of this many games."""
    try:
        return _find(code.shared(PoleProbes).new_agent(design), games)
    except Refused as refused:
        return Refusal(str(refused))


def _find(agent: Agent, games: int) -> Found:
    memory = MemoryWatch()
    epsilons = tabulate(lambda game: 1 - agent.module.greedy_chance(game, games), games, memory)
    tables = Tables(agent)
    try:
        grid, points = find_grid(lambda point: _row_number(agent, point), READINGS)
    finally:
        memory.require_unchanged()  # the better reason, if there is no grid
    state_of: Callable[[Any], Any] = agent.discretize
    states = list(map(state_of, points))
    offset = tables.find_offset(states)
    reward, gamma = _watch_the_loop(agent, tables, points)
    memory.require_unchanged()

    alphas = [1 / (offset + visits) for visits in _visit_counts(games * POLE.max_steps)]
    rule = find_rule(replace(tables.rules, gamma=gamma), states, alphas, epsilons)
    memory.require_unchanged()
    return Found(grid, reward, structs.replace(rule, visit_offset=offset), epsilons)


def _row_number(agent: Agent, point: Any) -> int:
    number = agent.discretize(point)
    if not 0 <= number < agent.states:
        raise Refused("some of its states are not in its table")
    return int(number)


def _visit_counts(most: int) -> list[int]:
    """The first few, and then ever further apart."""
    counts = [*range(10)]
    while counts[-1] < most:
        counts.append(min(2 * counts[-1], most))
    return counts


class _Tour:
    """A world that leads through these observations, whatever is done, and notes each step."""

    def __init__(self, observations: list[Any]) -> None:
        self._observations = cycle(observations)
        self._random = Random(0)
        self.steps: list[tuple[Any, int, Any, bool]] = []  # before, action, after, failed
        self.simulator = Simulator(world=replace(POLE, start=lambda _: next(self._observations), step=self._step))

    def _step(self, before: Any, action: int) -> tuple[Any, float, bool]:
        after = next(self._observations)
        failed = self._random.random() < _CHANCE_OF_FAILING
        self.steps.append((before, action, after, failed))
        return after, FAILURE_REWARD if failed else 0.0, failed


def _watch_the_loop(agent: Agent, tables: Tables, points: list[Any]) -> tuple[Reward, float]:
    """The rewards and the discount that `train_game` hands to `update`.

    It is led through every state, and far out along each reading, since a real run may never come there.
    """
    random = Random(0)
    observations: list[Any] = [*points, *(random_point(READINGS, random) for _ in range(_RANDOM_POINTS))]
    random.shuffle(observations)
    best = {state: random.randrange(POLE.actions) for state in map(agent.discretize, observations)}
    values = tables.rules.tables(list(best))()
    for state, action in best.items():
        values.write(state, [-1.0 if other == action else -2.0 for other in range(POLE.actions)])

    updates = []
    rewards: set[tuple[bool, float]] = set()
    gammas = set()

    def watched(q: Any, visits: Any, state: Any, action: Any, reward: Any, after: Any, failed: Any, gamma: Any) -> None:
        updates.append((state, action, after, bool(failed)))
        rewards.add((bool(failed), float(reward)))
        gammas.add(float(gamma))

    module = agent.module
    update = module.update
    module.update = by_position(watched, like=update)
    tour = _Tour(observations)
    for _ in range(len(observations) // _STEPS_PER_GAME + 1):
        module.train_game(tour.simulator, values.q, tables.visits, agent.design, 1.0)
    module.update = update

    state_of = agent.discretize
    steps = [(state_of(before), action, state_of(after), failed) for before, action, after, failed in tour.steps]
    if any(action != best[state] for state, action, _, _ in steps):
        raise Refused("its train_game does not always take the best action at p = 1")
    if updates != steps or len(gammas) != 1:
        raise Refused("its train_game does not hand each step to `update` as it was")
    if len(rewards) != 2 or len(dict(rewards)) != 2:
        raise Refused("its train_game pays rewards that depend on more than whether a step failed")
    paid = dict(rewards)
    cases = [(*[0.0] * len(READINGS), 0.0, failed) for failed in (0.0, 1.0)]
    formula = find_reward(lambda *numbers: paid[True] if numbers[-1] else paid[False], cases)
    return Reward(formula), gammas.pop()
