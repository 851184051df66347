"""Reads and writes a student's Q-table, however it is laid out."""

import reprlib
from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any

import numpy as np

from environments.episodes import BadAnswer

Key = Callable[[Any, int], Hashable]


def pair(state: Any, action: int) -> Hashable:
    return state, action


def flat_key(q: Any, state: Any, action: int, usual: Key | None) -> Key | None:
    """How `q` is keyed, going by its keys after a visit to (state, action). None stands for q[state][action]."""
    if not isinstance(q, Mapping) or not q:
        return usual
    keys = list(q)
    if state in keys and not isinstance(q[state], float | int):
        return None
    if (state, action) in keys:
        return pair
    if isinstance(state, tuple) and (*state, action) in keys:
        return lambda state, action: (*state, action)
    for key in keys:
        if isinstance(key, str) and str(state) in key:
            before, _, after = key.partition(str(state))
            if str(action) in after:
                between, _, end = after.rpartition(str(action))
                return lambda state, action: f"{before}{state}{between}{action}{end}"
    return usual


class Table:
    def __init__(self, q: Any, actions: int, key: Key | None = None) -> None:
        self.q, self.actions, self.key = q, actions, key

    def row(self, state: Any) -> list[float]:
        q, key = self.q, self.key
        return [_number(q[key(state, a)] if key else q[state][a]) for a in range(self.actions)]

    def known_row(self, state: Any) -> list[float | None]:
        """Like `row`, with None for what is not there. It creates no entry."""
        if self.key:
            values = [self.q.get(self.key(state, action)) for action in range(self.actions)]
        elif isinstance(self.q, Mapping) and state not in self.q:
            values = [None] * self.actions
        else:
            row = self.q[state]
            values = [row.get(a) if isinstance(row, Mapping) else row[a] for a in range(self.actions)]
        return [None if value is None else _number(value) for value in values]

    def write(self, state: Any, values: list[float]) -> None:
        if self.key is None and type(self.q) is dict:
            self.q.setdefault(state, [0.0] * self.actions)
        for action, value in enumerate(values):
            if self.key:
                self.q[self.key(state, action)] = value
            else:
                self.q[state][action] = value

    def repair(self, *states: Any) -> None:
        """Give each of these states a row of its own that can hold fractions."""
        if isinstance(self.q, np.ndarray):
            self.q = self.q if self.q.dtype.kind == "f" else self.q.astype(float)
        elif self.key is None:
            for state in states:
                row = self.q.get(state) if type(self.q) is dict else self.q[state]
                if isinstance(self.q, dict | list) and isinstance(row, list | dict | np.ndarray):
                    is_whole = isinstance(row, np.ndarray) and row.dtype.kind != "f"
                    self.q[state] = np.array(row, float) if is_whole else row.copy()

    def cell(self, state: Any) -> Hashable:
        """Equal for states that share a row, as index −1 and the last index of an array do."""
        if isinstance(self.q, np.ndarray):
            row = self.q[state]
            if np.shape(row) != (self.actions,):
                raise IndexError(f"q[{state!r}] has the shape {np.shape(row)}, not one value for each action")
            return int(row.ctypes.data)
        if isinstance(self.q, list):
            self.q[state]  # raises if there is no such row
            return int(state) % len(self.q)
        return state  # type: ignore[no-any-return]

    def spare_states(self) -> Iterator[Any]:
        """States that fit this table, for when the student's own cannot be used."""
        if isinstance(self.q, np.ndarray) and self.q.ndim > 2:
            return iter(np.ndindex(self.q.shape[:-1]))
        if isinstance(self.q, np.ndarray | list):
            return iter(range(len(self.q)))
        return iter([(0, 0), (0, 1)])

    def snapshot(self) -> dict[Any, Any]:
        return dict(_leaves(self.q, ()))


def changed_entries(before: dict[Any, Any], after: dict[Any, Any]) -> int:
    return sum(
        int(np.count_nonzero(~np.isclose(value, after[path], rtol=0, atol=0, equal_nan=True)))
        for path, value in before.items()
        if path in after and np.shape(value) == np.shape(after[path])
    )


def _leaves(value: Any, path: tuple[Any, ...]) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, Mapping | list):
        for key, inner in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _leaves(inner, (*path, key))
    elif isinstance(value, np.ndarray) and value.dtype.kind == "f":
        yield path, value.copy()
    elif isinstance(value, float | np.floating):
        yield path, value


def _number(value: Any) -> float:
    if isinstance(value, int | float | np.number) or (isinstance(value, np.ndarray) and value.size == 1):
        return float(np.asarray(value).item())
    raise BadAnswer("The table", value, "a number for each state and action")


def shown(value: Any) -> str:
    """A value as a student would type it, without NumPy's wrappers."""
    if isinstance(value, tuple):
        return f"({', '.join(map(shown, value[:12]))}{',' * (len(value) == 1)})"
    return _short.repr(value.item() if isinstance(value, np.generic) else value)


_short = reprlib.Repr()
_short.maxstring = _short.maxother = 60
