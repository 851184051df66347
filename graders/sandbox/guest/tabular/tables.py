"""Reads and writes a student's Q-table, given its layout. `locating.py` finds that."""

import reprlib
from collections.abc import Callable, Hashable
from contextlib import suppress
from copy import copy
from itertools import takewhile
from typing import Any

import numpy as np

from environments.episodes import BadAnswer
from graders.sandbox.guest.tabular.layouts import COMMON, ROWS, Layout, Path, is_number, members, read, snapshot, store

_ABSENT = (LookupError, TypeError, AttributeError, ValueError)  # what a path that leads nowhere can raise
_MOST_PARTS = 8


class QTable:
    """`create(state)` has the student's code visit a state, so that a missing row is one of their own making."""

    def __init__(
        self, q: Any, actions: int, layout: Layout = ROWS, create: Callable[[Any], object] = lambda state: None
    ) -> None:
        self.q = q
        self.actions = actions
        self.layout = layout
        self._create = create

    def paths(self, state: Any) -> list[Path]:
        return [self.layout.path(state, action) for action in range(self.actions)]

    def row(self, state: Any) -> list[float]:
        return [_number(read(self.q, path)) for path in self.paths(state)]

    def known_row(self, state: Any) -> list[float | None]:
        """Like `row`, with None for what is not there. It creates no entry."""
        return [self.known(state, action) for action in range(self.actions)]

    def known(self, state: Any, action: int) -> float | None:
        try:
            value = read(self.q, self.layout.path(state, action), creating=False)
        except _ABSENT:
            return None
        return float(value) if is_number(value) else None

    def has_row(self, state: Any) -> bool:
        """Whether the row can be read. Reading may create it, as in a defaultdict."""
        try:
            self.row(state)
        except _ABSENT:
            return False
        return True

    def write(self, state: Any, values: list[float]) -> None:
        if not self.has_row(state):
            self._create(state)
            if self.layout.blank_row and isinstance(self.q, dict):
                self.q.setdefault(state, self.layout.blank_row(self.actions))
        for path, value in zip(self.paths(state), values, strict=True):
            store(self.q, path, value)

    def flaw(self, state: Any, other: Any) -> str:
        """What would spoil any rule: "integers", "shared-rows" or "". It overwrites both rows."""
        values = [0.25 + action for action in range(self.actions)]
        others = [value + 0.5 for value in values]
        self.write(other, others)
        self.write(state, values)
        if self.row(state)[0] == 0:
            return "integers"
        return "" if (self.row(state), self.row(other)) == (values, others) else "shared-rows"

    def repair(self, *states: Any) -> None:
        """Give each of these states a row of its own that can hold fractions."""
        if isinstance(self.q, np.ndarray):
            self.q = self.q if self.q.dtype.kind == "f" else self.q.astype(float)
            return
        for path in (path for state in states for path in self.paths(state)):
            for depth in range(1, len(path)):
                with suppress(*_ABSENT):
                    inner = read(self.q, path[:depth])
                    if isinstance(inner, np.ndarray):
                        store(self.q, path[:depth], inner.astype(float))
                        break
                    if isinstance(inner, list | dict):
                        store(self.q, path[:depth], copy(inner))

    def cell(self, state: Any) -> Hashable:
        """Equal for states that share a row, as index −1 and the last index do. It raises if there is no such row."""
        if not self.layout.any_state or not isinstance(self.q, np.ndarray | list):
            return state  # type: ignore[no-any-return]
        if self.layout.path is ROWS.path and isinstance(self.q, np.ndarray):
            row = self.q[state]
            if np.shape(row) != (self.actions,):
                raise IndexError(f"q[{state!r}] has the shape {np.shape(row)}, not one value for each action")
            return int(row.ctypes.data)
        holder = self.q
        path = self.layout.path(state, 0)
        indices: list[int] = []
        for depth, key in enumerate(path):
            if not isinstance(holder, np.ndarray | list):
                return (*indices, *path[depth:])
            sizes = holder.shape if isinstance(holder, np.ndarray) else (len(holder),)
            holder = holder[key]
            keys = key if isinstance(key, tuple) else (key,)
            indices += [int(index) % size for index, size in zip(keys, sizes, strict=False)]
        if not is_number(holder):
            raise IndexError(f"the state {shown(state)} leads to a part of the table, not to one value for each action")
        return tuple(indices)

    def snapshot(self, *states: Any) -> dict[Path, Any]:
        """The numbers in the part of the table that holds these states' values, less those of their own rows."""
        paths = [path for state in states for path in self.paths(state)]
        shared = tuple(keys[0] for keys in takewhile(lambda keys: len(set(keys)) == 1, zip(*paths, strict=False)))
        holder = read(self.q, shared)
        if not isinstance(holder, dict | list | np.ndarray):
            return {}  # an object may also keep statistics, which cannot be told from values
        own_rows = {path[len(shared) : -1] for path in paths} - {()}
        return {
            path: value
            for path, value in snapshot(holder).items()
            if np.asarray(value).dtype.kind == "f" and path[:-1] not in own_rows
        }


def values_in(q: Any, state: Any, actions: int) -> list[float | None]:
    """A state's values in a table that is in use, so that no experiment may be made on it. None is "not found"."""
    for holder in (q, *_inner_tables(q)):
        for layout in COMMON:
            table = QTable(holder, actions, layout)
            with suppress(*_ABSENT):
                table.cell(state)
                row = table.known_row(state)
                # In a list or an array, a row is whole. Part of one, or of a longer one, is a coincidence.
                is_whole = None not in row and table.known(state, actions) is None
                if is_whole or (isinstance(holder, dict) and row != [None] * actions):
                    return row
    return [None] * actions


def _inner_tables(q: Any) -> list[Any]:
    """The parts of an object, or of a bundle such as {"values": …, "visits": …}."""
    if isinstance(q, list) or (isinstance(q, dict) and len(q) > _MOST_PARTS):
        return []
    return [part for key, part in members(q) if not isinstance(q, dict) or isinstance(key, str)]


def _number(value: Any) -> float:
    if is_number(value):
        return float(value)
    raise BadAnswer("The table", value, "a number for each state and action")


def shown(value: Any) -> str:
    """A value as a student would type it, without NumPy's wrappers."""
    if isinstance(value, tuple):
        comma = "," if len(value) == 1 else ""
        return f"({', '.join(map(shown, value[:12]))}{comma})"
    return _short.repr(value.item() if isinstance(value, np.generic) else value)


_short = reprlib.Repr()
_short.maxstring = _short.maxother = 60


def hashable(state: Any, function: str) -> Any:
    try:
        hash(state)
    except TypeError:
        raise BadAnswer(function, state, "something hashable, such as a tuple") from None
    return state
