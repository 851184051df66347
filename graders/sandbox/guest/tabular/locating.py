"""Finds out by experiment where a student's own functions keep the value of a state and an action.

A layout is confirmed if `select` follows what is written there, or `update` writes exactly there. Either is enough,
since the other may be wrong or not yet written. The starter's layout is tried first, so a function that departs from
it, while the other keeps to it, is the one that is blamed.
"""

import math
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from environments.episodes import BadAnswer
from graders.sandbox.guest.tabular.layouts import COMMON, ROWS, Layout, Path, changes, is_number, snapshot, store
from graders.sandbox.guest.tabular.tables import QTable

_MOST_LINES = 50_000  # that one call may run
_MOST_SEARCHED = 25_000  # numbers that are changed one by one, to see which `select` reads
_SELECT_ROUNDS = 12  # so that a random answer does not agree by chance


class _Endless(BaseException):
    """A student's `except Exception` lets this through."""


_endless: deque[Callable[..., Any]] = deque(maxlen=8)  # not called again, as each call takes long


def quietly(function: Callable[..., Any], *arguments: Any) -> Any:
    """None if it raises, exits or runs on and on. That is for the function's own check to report."""
    if function in _endless:
        return None
    lines = 0

    def count_line(*_: Any) -> Any:
        nonlocal lines
        lines += 1
        if lines > _MOST_LINES:
            _endless.append(function)
            raise _Endless
        return count_line

    earlier = sys.gettrace()
    sys.settrace(count_line)
    try:
        return function(*arguments)
    except BaseException:
        return None
    finally:
        sys.settrace(earlier)


@dataclass(frozen=True)
class Functions:
    """The student's functions, in one form for all labs."""

    actions: int
    new_table: Callable[[], Any]
    update: Callable[[Any, Any, int, float, Any], object]  # q, state, action, reward, next state
    select: Callable[[Any, Any], Any]  # q, state
    choose: Callable[[Any, Any], Any] = lambda q, state: None  # greedily. It may be what creates a row

    def table(self, layout: Layout, states: Sequence[Any]) -> QTable:
        """A new table, whose rows the student's code creates when they are first written."""

        def create(state: Any) -> None:
            quietly(self.select, table.q, state)
            quietly(self.choose, table.q, state)
            for next_state in (state, *states[:2]):
                if not table.has_row(state):
                    for action in range(self.actions):
                        quietly(self.update, table.q, state, action, 1.0, next_state)

        q = layout.build(self) if layout.build else self.new_table()
        table = QTable(q, self.actions, layout, create)
        return table

    def suit_the_textbook(self, location: "Location") -> bool:
        """Whether each new table gives every state a row of its own, of floats, at q[state]."""
        table = QTable(self.new_table(), self.actions)
        state, other = location.states[:2]
        if location.layout is not ROWS or table.q is self.new_table():
            return False
        if not table.has_row(state) or not table.has_row(other):
            return False
        row = table.q[state]
        is_sequence = hasattr(row, "__len__") and not isinstance(row, tuple | dict)
        return is_sequence and len(row) == self.actions and not table.flaw(state, other)

    def start_values(self, location: "Location") -> list[float]:
        """A few of the values that the student's table starts with."""
        table = self.table(*location)
        state, other = location.states[:2]
        if not table.has_row(state):
            quietly(self.choose, table.q, state)
            quietly(self.update, table.q, state, 0, 0.0, other)
        untouched = table.known_row(state)[1:]
        return [value for value in untouched if value is not None and math.isfinite(value)] or [0.0]


class Location(NamedTuple):
    layout: Layout
    states: list[Any]  # at least two that fit the table, each with a row of its own


class _Support(IntEnum):
    UNUSABLE = 0
    WRITABLE = 1
    HEEDED = 2  # the functions react to it, though not rightly
    CONFIRMED = 3


def locate(functions: Functions, own_states: Sequence[Any], count: int = 2) -> Location:
    """The layout, with up to `count` of `own_states`. If fewer than two fit the table, it brings its own."""
    supported: list[tuple[_Support, Location]] = []
    for layout in COMMON:
        table = QTable(functions.new_table(), functions.actions, layout)
        states = _fitting(table, own_states, count) or _fitting(table, _spare_states(table.q), count)
        location = Location(layout, states)
        support = _by_select(functions, location)
        if _Support.UNUSABLE < support < _Support.CONFIRMED:
            support = max(support, _by_update(functions, location))
        if support == _Support.CONFIRMED:
            return location
        supported.append((support, location))
    support, common = max(supported, key=lambda pair: pair[0])

    states = list(own_states[:count]) if len(own_states) > 1 else [(0, 0), (0, 1)]
    # An update that writes to the next state's entry shows the right one on a step that stays.
    found = []
    for after in (states[1:] + states[:1], states):
        places = _written_places(functions, states, after)
        for location in _complete(functions, states, after, places):
            # A table that has met no state yet is the better one to test with, if the order of meeting has no say.
            if places == _written_places(functions, states[::-1], after[::-1]):
                location = Location(replace(location.layout, build=None), states)
            if _by_select(functions, location) == _Support.CONFIRMED:
                return location
            found.append(location)
    if found and support < _Support.HEEDED:
        return found[0]
    if support < _Support.HEEDED:
        with suppress(Exception):
            return _complete(functions, states, states, _read_places(functions, states))[0]
    if support == _Support.UNUSABLE:
        expected = "a table in which your update stores, or your select reads, a number for each state and action"
        raise BadAnswer("new_table", functions.new_table(), expected)
    return common


def _fitting(table: QTable, states: Iterable[Any], count: int) -> list[Any]:
    by_cell: dict[Any, Any] = {}
    for state in states:
        with suppress(Exception):
            by_cell.setdefault(table.cell(state), state)
    return list(by_cell.values())[:count] if len(by_cell) > 1 else []


def _spare_states(q: Any) -> Iterator[Any]:
    if not isinstance(q, np.ndarray | list):
        yield from [(0, 0), (0, 1)]
        return
    yield from (0, 1)
    for length in range(2, 9):
        yield (0,) * length
        for position in reversed(range(length)):
            yield tuple(int(index == position) for index in range(length))


def _by_select(functions: Functions, location: Location) -> _Support:
    actions = range(functions.actions)
    answers: list[float | None] = []
    try:
        state, other = location.states[:2]
        table = functions.table(*location)
        for turn, best in product(range(_SELECT_ROUNDS), actions):
            table.write(other, [3.0 * (turn % 2)] * len(actions))  # it must have no say
            table.write(state, [2.0 if action == best else 1.0 for action in actions])
            table.row(state)
            answer = quietly(functions.select, table.q, state)
            answers.append(float(answer) if is_number(answer) or isinstance(answer, np.bool_) else None)
            if answers == [None] * len(actions):
                break  # it is a stub, or cannot read this layout
    except Exception:
        return _Support.UNUSABLE
    if answers == [*actions] * _SELECT_ROUNDS:
        return _Support.CONFIRMED
    is_steady = answers == answers[: len(actions)] * _SELECT_ROUNDS
    return _Support.HEEDED if is_steady and len(set(answers)) > 1 else _Support.WRITABLE


def _by_update(functions: Functions, location: Location) -> _Support:
    table = functions.table(*location)
    states = location.states[:2]
    entries = list(product(range(2), range(functions.actions)))
    written = []
    try:
        for index, action in entries:
            for state in states:
                table.write(state, [1.0] * functions.actions)
            for _ in range(2):  # a first visit may do no more than create its entry
                quietly(functions.update, table.q, states[index], action, 64.0, states[1 - index])
            rows = [table.row(state) for state in states]
            written.append([(row, column) for row, column in entries if rows[row][column] != 1])
    except Exception:
        return _Support.WRITABLE
    if written == [[entry] for entry in entries]:
        return _Support.CONFIRMED
    return _Support.HEEDED if any(written) else _Support.WRITABLE


_Places = dict[tuple[Any, int], Path]


def _complete(functions: Functions, states: list[Any], next_states: list[Any], places: _Places) -> list[Location]:
    """A location made of these places, if every entry has one of its own."""
    if len(set(places.values())) < len(states) * functions.actions:
        return []
    build = partial(_visited, states=states, next_states=next_states)
    return [Location(Layout(lambda state, action: places[state, action], any_state=False, build=build), states)]


def _visited(functions: Functions, states: list[Any], next_states: list[Any]) -> Any:
    q = functions.new_table()
    for state, next_state in zip(states, next_states, strict=True):
        quietly(functions.select, q, state)
        quietly(functions.choose, q, state)
        for action in range(functions.actions):
            quietly(functions.update, q, state, action, 1.0, next_state)
    return q


def _written_places(functions: Functions, states: list[Any], next_states: list[Any]) -> _Places:
    """For a table in no common layout: the number that `update` moves, for each entry."""
    q = _visited(functions, states, next_states)
    candidates: dict[tuple[Any, int], list[Path]] = {}
    uses: Counter[Path] = Counter()
    before = snapshot(q)
    for state, next_state in zip(states, next_states, strict=True):
        for action in range(functions.actions):
            moves = []
            for reward in (4096.0, -16384.0):
                quietly(functions.update, q, state, action, reward, next_state)
                after = snapshot(q)
                moves.append(changes(before, after))
                before = after
            up, down = moves
            uses.update(up.keys())
            # A value follows the reward both ways, where a count of visits only rises.
            following = [path for path in up if up[path] * down.get(path, 0) < 0]
            candidates[state, action] = following or [path for path in up if up[path] != 1]
            if not candidates[state, action]:
                return {}  # a layout needs every entry
    # A statistic of the whole table, such as the latest error, changes for every entry.
    own = {entry: [path for path in paths if uses[path] == 1] for entry, paths in candidates.items()}
    return {entry: paths[0] for entry, paths in own.items() if paths}


def _read_places(functions: Functions, states: list[Any]) -> _Places:
    """Where `update` shows nothing: the numbers that `select` goes by."""
    q = _visited(functions, states, states)
    numbers = {path: value for path, value in snapshot(q).items() if np.asarray(value).dtype.kind == "f"}
    if sum(map(np.size, numbers.values())) > _MOST_SEARCHED:
        return {}
    paths: list[Path] = []
    for path, value in numbers.items():
        paths += [(*path, index) for index in np.ndindex(value.shape)] if np.ndim(value) else [path]
    untied = {path: rank / len(paths) for rank, path in enumerate(paths)}
    for path, value in untied.items():
        store(q, path, value)
    places: _Places = {}
    for state in states:
        usual = quietly(functions.select, q, state)
        if usual is None or any(quietly(functions.select, q, state) != usual for _ in range(_SELECT_ROUNDS)):
            return {}
        for path, extreme in product(paths, (9.0, -9.0)):
            store(q, path, extreme)
            answer = quietly(functions.select, q, state)
            store(q, path, untied[path])
            if answer != usual:  # raising a value makes its action win, and lowering the best makes it lose
                places[state, int(answer if extreme > 0 else usual)] = path
    return places
