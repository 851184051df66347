"""Runs a duel submission inside the sandbox."""

from collections.abc import Callable
from typing import Any

from environments.duel import script  # noqa: F401  (what the starter imports is loaded once, before the fork)
from environments.duel.physics import ACTIONS, VIEWS
from environments.duel.sparring import completed
from environments.episodes import as_number
from graders.labs.duel import learner, twin_probes  # noqa: F401
from graders.sandbox.guest.code import Code, need
from graders.sandbox.guest.tabular import learners
from graders.sandbox.guest.tabular.learners import watched as watched
from graders.sandbox.guest.tabular.probes import Subject


def _module(code: Code) -> Any:
    module = completed(code.module("duel_learner"))
    code.substitute(module)
    return module


def subject(code: Code) -> Subject:
    module = _module(code)
    return learners.ModuleLearner(code, module, len(ACTIONS), lambda seen: module.encode(*seen), VIEWS)


def state_function(code: Code, _: str) -> Callable[[Any], tuple[Any, Any]]:
    module = _module(code)
    encode = need(module, "encode")
    table = learners.table_for_states(code, module, len(ACTIONS))
    return learners.with_cell(table, lambda seen: encode(*seen), "encode")


def rewards(code: Code, cases: list[tuple[str, int]]) -> list[float]:
    reward = need(_module(code), "reward")
    return [as_number(reward(outcome, distance), f"reward({outcome!r}, {distance})") for outcome, distance in cases]


def declared_constants(code: Code) -> tuple[list[float], float]:
    return learners.constants_of(_module(code))
