"""Runs a CartPole submission inside the sandbox."""

from collections.abc import Callable
from typing import Any

from environments import binning, episodes  # noqa: F401  (what the starter imports is loaded once, before the fork)
from environments.cartpole import script  # noqa: F401
from environments.cartpole.agent import completed
from environments.cartpole.physics import ANGLE_LIMIT, CARTPOLE, POSITION_LIMIT
from environments.episodes import as_number
from graders.labs.cartpole import twin_probes  # noqa: F401
from graders.labs.cartpole.learner import Balancer  # noqa: F401
from graders.sandbox.guest.code import Code, need
from graders.sandbox.guest.tabular.learners import ModuleLearner, constants_of, table_for_states
from graders.sandbox.guest.tabular.learners import starts_at_zero as starts_at_zero
from graders.sandbox.guest.tabular.learners import watched as watched
from graders.sandbox.guest.tabular.probes import Subject, hashable
from graders.sandbox.guest.tabular.tables import shown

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
