"""Paths to the numbers inside any container, and the ways in which tables are commonly laid out."""

from array import array
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import numpy as np

Path = tuple[Any, ...]  # keys, indices and Attributes, from the outside in

_DEEPEST = 10


@dataclass(frozen=True)
class Attribute:
    name: str


@dataclass(frozen=True)
class Layout:
    """Where the value of a state and an action is kept."""

    path: Callable[[Any, int], Path]
    action_first: bool = False
    any_state: bool = True  # False if it knows only the states that it was found with
    # Makes the table from the student's Functions, if places depend on the order in which states are met.
    build: Callable[[Any], Any] | None = None
    blank_row: Callable[[int], Any] | None = None  # for a plain dict in which the student's code makes no row yet


def _parts(state: Any) -> tuple[Any, ...]:
    return state if isinstance(state, tuple) else (state,)


ROWS = Layout(lambda state, action: (state, action))  # the starters' own: q[state][action]
PAIRS = Layout(lambda state, action: ((state, action),))
COMMON = (
    ROWS,
    Layout(ROWS.path, blank_row=lambda actions: [0.0] * actions),
    Layout(ROWS.path, blank_row=lambda actions: dict.fromkeys(range(actions), 0.0)),
    Layout(ROWS.path, blank_row=np.zeros),
    PAIRS,
    Layout(lambda state, action: (*_parts(state), action)),
    Layout(lambda state, action: ((*_parts(state), action),)),
    Layout(lambda state, action: (action, state), action_first=True),
    Layout(lambda state, action: (action, *_parts(state)), action_first=True),
)


def is_number(value: Any) -> bool:
    return isinstance(value, int | float | np.number) or (isinstance(value, np.ndarray) and value.shape == ())


def read(holder: Any, path: Path, *, creating: bool = True) -> Any:
    """Unless `creating`, a key that a defaultdict lacks is a KeyError too."""
    for key in path:
        if isinstance(key, Attribute):
            holder = getattr(holder, key.name)
        elif not creating and isinstance(holder, Mapping) and key not in holder:
            raise KeyError(key)
        else:
            holder = holder[key]
    return holder


def store(holder: Any, path: Path, value: Any) -> Any:
    """Returns the holder, or a new one if it is a tuple."""
    key = path[0]
    if len(path) > 1:
        inner = read(holder, (key,))
        value = store(inner, path[1:], value)
        if value is inner:
            return holder
    if isinstance(key, Attribute):
        object.__setattr__(holder, key.name, value)  # a frozen dataclass too
    elif isinstance(holder, tuple):
        items = [*holder[:key], value, *holder[key + 1 :]]
        return getattr(holder, "_make", tuple)(items)
    else:
        holder[key] = value
    return holder


def members(holder: Any) -> list[tuple[Any, Any]]:
    """What a container or an object holds, each with the key that leads to it."""
    if isinstance(holder, dict):
        return list(holder.items())
    if isinstance(holder, list | tuple | array):
        return list(enumerate(holder))
    if isinstance(holder, type | ModuleType):
        return []
    names = [*getattr(holder, "__dict__", ()), *getattr(holder, "__slots__", ())]
    return [(Attribute(name), getattr(holder, name, None)) for name in names]


def snapshot(holder: Any) -> dict[Path, Any]:
    """Every number in the holder, and a copy of every array of numbers."""
    return dict(_leaves(holder, (), ()))


def _leaves(holder: Any, path: Path, outer: tuple[int, ...]) -> Iterator[tuple[Path, Any]]:
    if is_number(holder):
        yield path, holder
    elif isinstance(holder, np.ndarray):
        if holder.dtype.kind in "fiu":
            yield path, holder.copy()
    elif id(holder) not in outer and len(path) < _DEEPEST:
        for key, inner in members(holder):
            yield from _leaves(inner, (*path, key), (*outer, id(holder)))


def changes(before: dict[Path, Any], after: dict[Path, Any]) -> dict[Path, float]:
    """By how much each number differs between two snapshots. Those that only one has are left out."""
    found = {}
    for path, old in before.items():
        new = after.get(path)
        if isinstance(old, np.ndarray) and old.ndim:
            if isinstance(new, np.ndarray) and new.shape == old.shape:
                differing = np.argwhere((old != new) & ((old == old) | (new == new)))  # NaN has not changed
                for index in map(tuple, differing.tolist()):
                    found[(*path, index)] = float(new[index]) - float(old[index])
        elif is_number(new) and old != new and (old == old or new == new):
            found[path] = float(new) - float(old)  # type: ignore[arg-type]
    return found
