"""Runs a CartPole submission inside the sandbox."""

import math
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from types import SimpleNamespace
from typing import Any

from environments import binning, episodes  # noqa: F401  (what the starter imports is loaded once, before the fork)
from environments.cartpole import script  # noqa: F401
from environments.cartpole.agent import completed
from environments.cartpole.physics import ANGLE_LIMIT, CARTPOLE, POSITION_LIMIT
from environments.episodes import BadAnswer, as_action, as_number
from graders.inside.code import Code, need
from graders.inside.learners import (
    ModuleLearner,
    constants_of,
    keep_count,
    learnt_row,
    new_agent,
    selecting_through,
    table_for_states,
)
from graders.inside.learners import starts_at_zero as starts_at_zero
from graders.inside.learners import watched as watched
from graders.inside.logs import in_messages
from graders.inside.probes import Subject, hashable
from graders.inside.tables import shown

_APART = [(0.01 * k, 0.05 * k, 0.01 * k, 0.05 * k) for k in (0.3, -0.3, 4, -4, 10, -10, 19, -19)]


def _module(code: Code) -> Any:
    module = completed(code.module("q_learning"))
    code.substitute(module)
    return module


def subject(code: Code) -> Subject:
    module = _module(code)
    return ModuleLearner(code, module, CARTPOLE.actions, lambda observation: module.discretize(observation), _APART)


def state_function(code: Code, _: str) -> Callable[[Any], tuple[Any, Any]]:
    module = _module(code)
    discretize = need(module, "discretize")
    table = table_for_states(code, module, CARTPOLE.actions)

    def state_of(observation: Any) -> tuple[Any, Any]:
        state = hashable(discretize(observation), "discretize")
        try:
            return state, table.cell(state)
        except IndexError as error:
            if abs(observation[0]) <= POSITION_LIMIT and abs(observation[2]) <= ANGLE_LIMIT:
                raise IndexError(f"the state {shown(state)} is not in your table: {error}") from None
        # After a fall, a state outside the table is harmless unless the update looks it up.
        module.update(table.q, discretize(_APART[0]), 0, 1.0, state, True, 0.5, 0.5)
        return state, state

    return state_of


def declared_constants(code: Code) -> tuple[list[float], float]:
    return constants_of(_module(code))


def rewards(code: Code, steps: list[tuple[list[float], bool]]) -> list[float]:
    shape = _module(code).shape_reward
    return [as_number(shape(tuple(observation), 1.0, terminated), "shape_reward") for observation, terminated in steps]


def _agent(code: Code) -> SimpleNamespace:
    agent = new_agent(code, _module(code), CARTPOLE.actions, "shape_reward", "discretize")
    as_number(agent.shape_reward(_APART[0], 1.0, False), "shape_reward")
    return agent


def train(code: Code, seed: int, budget: int, enough: float, permuted: bool) -> Iterator[list[bytearray]]:
    """The actions of whole episodes. It stops once the best streak is `enough`."""
    world = CARTPOLE.with_actions_permuted() if permuted else CARTPOLE
    agent, log = code.memory.get("agent") or _agent(code), bytearray()
    yield from in_messages(episodes.learn(world, agent, agent.q, Random(seed), budget, log), log, enough)


def exploit(code: Code, seed: int, count: int, enough: float, permuted: bool) -> Iterator[list[bytearray]]:
    """Like `train`, for greedy episodes on the table as it is now."""
    world = CARTPOLE.with_actions_permuted() if permuted else CARTPOLE
    agent, log = code.memory["agent"], bytearray()
    yield from in_messages(islice(episodes.exploit(world, agent, agent.q, Random(seed), log), count), log, enough)


def untrained(code: Code, seed: int, count: int, function: str) -> Iterator[list[bytearray]]:
    """Greedy episodes on a new table, through either of the functions that could hide a controller."""
    selecting_through(_agent(code), function)
    yield from exploit(code, seed, count, math.inf, False)


def watch(code: Code) -> None:
    keep_count(code, _agent(code))


def verdicts(code: Code, observations: list[list[float]]) -> list[tuple[str, list[float | None], int | None]]:
    """For each observation: its state, its values, and the best action if training ever met the state."""
    agent, visits, seen = code.memory["agent"], code.memory["watched"][0], []
    for observation in observations:
        try:
            state = agent.discretize(tuple(observation))
            action = as_action(agent.select(agent.q, state), CARTPOLE.actions, "select") if state in visits else None
            seen.append((shown(state), learnt_row(code, state), action))
        except (LookupError, BadAnswer):
            seen.append(("?", [None] * CARTPOLE.actions, None))
    return seen


def table_rows(code: Code) -> Iterator[tuple[str, int, list[float | None]]]:
    for state, count in code.memory["watched"][0].most_common():
        yield shown(state), count, learnt_row(code, state)
