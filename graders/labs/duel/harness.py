"""Runs a duel submission inside the sandbox."""

from collections.abc import Callable
from random import Random
from typing import Any

from environments.duel import script  # noqa: F401  (what the starter imports is loaded once, before the fork)
from environments.duel.physics import ACTIONS, VIEWS
from environments.duel.sparring import Sparring, completed
from environments.episodes import as_number
from graders.inside import learners
from graders.inside.code import Code, need
from graders.inside.learners import watched as watched
from graders.inside.probes import Subject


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
    return learners.with_cell(module, len(ACTIONS), lambda seen: encode(*seen), "encode")


def rewards(code: Code, cases: list[tuple[str, int]]) -> list[float]:
    reward = need(_module(code), "reward")
    return [as_number(reward(outcome, distance), f"reward({outcome!r}, {distance})") for outcome, distance in cases]


def declared_constants(code: Code) -> tuple[list[float], float]:
    return learners.constants_of(_module(code))


def begin(code: Code, seed: int, permuted: bool, watching: bool) -> None:
    agent = learners.new_agent(code, _module(code), len(ACTIONS), "encode", "reward")
    if watching:
        learners.keep_count(code, agent)
    sparring = code.memory["sparring"] = Sparring(agent, shift=int(permuted))
    agent.q, code.memory["starts"] = sparring.tables[0], Random(seed)


def policy_after(code: Code, bouts: int, function: str) -> bytes:
    """Spar on to this many bouts. Then the left fencer's best action in each view, through `function`."""
    while code.memory["sparring"].bouts < bouts:
        code.memory["sparring"].spar(code.memory["starts"])
    agent = learners.selecting_through(code.memory["agent"], function)
    return learners.greedy_policy(agent, agent.q, (agent.encode(*seen) for seen in VIEWS))
