"""Fits the textbook's functions to the rest of a submission, so that a stand-in never costs points of its own."""

import math
import random
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from graders.sandbox.guest.code import Code
from graders.sandbox.guest.tabular.layouts import ROWS
from graders.sandbox.guest.tabular.locating import Functions, Location, quietly
from graders.sandbox.guest.tabular.probes import Subject
from graders.sandbox.guest.tabular.tables import QTable

_CHECKS = {"select": "select", "choose_action": "explore", "update": "update"}
_DRAWS = 60
_LATE_EPISODE = 1000
_MOSTLY_GREEDY = 0.75  # a constant above this is no sensible chance of a random action


def own(code: Code, module: Any, name: str) -> Callable[..., Any]:
    """The student's function, even where the textbook's stands. One that is missing or hangs does nothing."""
    function = code.replaced[name] if name in code.replaced else getattr(module, name, None)
    if function is None or _CHECKS[name] in code.avoid:
        return lambda *arguments: None
    return function  # type: ignore[no-any-return]


def built_on(substituted: list[str]) -> list[str]:
    """What else has to be replaced in training. choose_action may share select's mistake, through a helper."""
    return ["choose_action"] if "select" in substituted else []


def select_in(table: QTable, own_select: Callable[..., Any]) -> Callable[[Any, Any], int]:
    """A right `select` for this table's layout, for the checks of functions that call it."""

    def select(q: Any, state: Any) -> int:
        view = QTable(q, table.actions, table.layout)
        if not view.has_row(state):
            quietly(own_select, q, state)  # the other functions may count on it to create the row
        row = [value or 0.0 for value in view.known_row(state)]
        return row.index(max(row))

    return select


def suits_the_textbook(functions: Functions, location: Location) -> bool:
    """Whether each new table gives every state a row of its own, of floats, at q[state]."""
    table = QTable(functions.new_table(), functions.actions)
    state, other = location.states[:2]
    if location.layout is not ROWS or table.q is functions.new_table():
        return False
    if not table.has_row(state) or not table.has_row(other):
        return False
    row = table.q[state]
    is_sequence = hasattr(row, "__len__") and not isinstance(row, tuple | dict)
    return is_sequence and len(row) == functions.actions and not table.flaw(state, other)


def start_values(functions: Functions, location: Location) -> list[float]:
    """A few of the values that the student's table starts with."""
    table = functions.table(*location)
    state, other = location.states[:2]
    if not table.has_row(state):
        quietly(functions.choose, table.q, state)
        quietly(functions.update, table.q, state, 0, 0.0, other)
    untouched = table.known_row(state)[1:]
    return [value for value in untouched if value is not None and math.isfinite(value)] or [0.0]


def plain_table(actions: int, values: list[float]) -> defaultdict[Any, list[float]]:
    """A table for the textbook's functions, which starts as optimistic as the student's."""
    start = sum(values) / len(values)
    return defaultdict(lambda: [start] * actions)


def is_greedy_at(setting: float, subject: Subject, choose: Callable[..., Any]) -> bool:
    """Whether the student's own choice, given this as its last argument, always takes the best action."""
    best = subject.table.actions - 1
    subject.fill([*[1.0] * best, 2.0], [1.0])
    dice = random.getstate()
    answers = [quietly(choose, subject.table.q, subject.state, setting) for _ in range(_DRAWS)]
    random.setstate(dice)
    return all(answer == best for answer in answers)


def as_meant(schedule: Callable[[Any], Any], subject: Subject, choose: Callable[..., Any]) -> Callable[[Any], Any]:
    """The schedule as ε, if the student wrote it, like their choice, in per cent or for the chance of being greedy."""
    first, later = schedule(0), schedule(1)
    if later == first:
        later = schedule(_LATE_EPISODE)
    greedy_at_zero = is_greedy_at(0.0, subject, choose)
    if greedy_at_zero and first > 2:
        return lambda moment: schedule(moment) / 100
    is_inverted = not greedy_at_zero and is_greedy_at(1.0, subject, choose)
    if is_inverted and (later > first or _MOSTLY_GREEDY < first == later < 1):
        return lambda moment: 1 - schedule(moment)
    return schedule
