"""Runs a duel submission inside the sandbox."""

from collections.abc import Callable
from itertools import pairwise
from random import Random
from typing import Any

from environments.duel import script  # noqa: F401  (what the starter imports is loaded once, before the fork)
from environments.duel.physics import ACTIONS, DRAW, ONGOING, VIEWS, view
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
    table = learners.table_for_states(code, module, len(ACTIONS))
    return learners.with_cell(table, lambda seen: encode(*seen), "encode")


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
    code.memory["bouts"], code.memory["met"] = [] if watching else None, set()


def policy_after(code: Code, bouts: int, function: str) -> bytes:
    """Spar on to this many bouts. Then the left fencer's best action in each view, through `function`."""
    while code.memory["sparring"].bouts < bouts:
        ticks = code.memory["sparring"].spar(code.memory["starts"])
        if (watched_bouts := code.memory["bouts"]) is not None:
            watched_bouts.append((len(ticks), ticks[-1][-1]))
            code.memory["met"].update(view(before, 0) for before, action, *_ in ticks if action is not None)
    agent = learners.selecting_through(code.memory["agent"], function)
    return learners.greedy_policy(agent, agent.q, (agent.encode(*seen) for seen in VIEWS))


def states_met(code: Code) -> list[bool]:
    """For each view, whether the left fencer ever chose an action in its state, while training was watched."""
    encode = code.memory["agent"].encode
    met = [encode(*seen) for seen in code.memory["met"]]
    return [encode(*seen) in met for seen in VIEWS]


def stretches(code: Code, count: int) -> list[tuple[int, int, int, int]]:
    """For each of `count` equal stretches of watched training: its bouts, ticks, double hits and time-outs."""
    bouts, totals = code.memory["bouts"], []
    for first, end in pairwise(len(bouts) * n // count for n in range(count + 1)):
        ticks, outcomes = zip(*bouts[first:end], strict=True)
        totals.append((end - first, sum(ticks), outcomes.count(DRAW), outcomes.count(ONGOING)))
    return totals
