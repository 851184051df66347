"""Finds out a fencer's design, inside the sandbox."""

import math
from itertools import product
from typing import Any

from msgspec import Struct

from environments.duel.physics import DRAW, LOST, ONGOING, REACH, VIEWS, WON
from graders.author.probes import Code, MemoryWatch, Refusal, Refused, Rule, Rules, find_rule, number_states, tabulate

from .probes import DuelProbes

# All that a step can lead to: a view, and how the bout stands. Those of a bout that goes on come first.
CELLS = [
    (seen, outcome)
    for outcome, seen in product((ONGOING, WON, LOST, DRAW), VIEWS)
    if outcome == ONGOING or seen[0] <= REACH
]


class Found(Struct, tag=True):
    states: list[int]  # for each cell
    rewards: list[float]  # likewise
    rule: Rule
    alphas: list[float]
    epsilons: list[float]


def find_design(code: Code, bouts: int) -> Found | Refusal:
    """With its schedules for this many bouts."""
    try:
        return _find(code.shared(DuelProbes).new_agent("encode", "reward"), bouts)
    except Refused as refused:
        return Refusal(str(refused))


def _find(agent: Any, bouts: int) -> Found:
    memory = MemoryWatch()
    alphas = tabulate(agent.learning_rate, bouts, memory)
    epsilons = tabulate(agent.exploration_rate, bouts, memory)

    def answers() -> tuple[list[Any], list[float]]:
        states = [agent.encode(*seen) for seen, _ in CELLS]
        return states, [float(agent.reward(outcome, distance)) for (distance, _), outcome in CELLS]

    states, rewards = answers()
    if not all(map(math.isfinite, rewards)) or answers() != (states, rewards):
        raise Refused("its states or rewards are not the same every time")

    rules = Rules.of(agent)
    new_table = rules.tables(list(dict.fromkeys(states)))
    rows = list(map(new_table().cell, states))
    rule = find_rule(rules, list(dict(zip(rows, states, strict=True)).values()), alphas, epsilons)
    memory.require_unchanged()
    return Found(number_states(rows), rewards, rule, alphas, epsilons)
