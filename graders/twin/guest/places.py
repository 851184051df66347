"""Finds every entry of a table in no common layout, all at once.

Each entry is updated with a huge reward of its own, and is then recognised by its value.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

import numpy as np

from graders.sandbox.guest.tabular.layouts import Layout, Path, snapshot
from graders.sandbox.guest.tabular.locating import Functions

_Entry = tuple[Any, int]  # a state and an action

# Every update leads to the first entry's state. Marks are below 0, so that the best value there is the first and
# smallest mark. They are far enough apart for that much to be added to any of them.
_FIRST_MARK = -(2.0**40)
_SPACING = 4
_SMALLEST_STEP_SIZE = 2.0**-12


def layout_of(functions: Functions, states: Sequence[Any]) -> Layout:
    """It leaves out an entry that shares its place, or whose place depends on the order in which states are met."""
    entries = list(product(states, range(functions.actions)))
    forwards = _marked_places(functions, entries)
    backwards = _marked_places(functions, [entries[0], *reversed(entries[1:])])
    agreed = {entry: forwards[entry] & backwards[entry] for entry in entries}
    places = {entry: paths.pop() for entry, paths in agreed.items() if len(paths) == 1}
    return Layout(lambda state, action: places[state, action], any_state=False)


def _marked_places(functions: Functions, entries: list[_Entry]) -> defaultdict[_Entry, set[Path]]:
    """An entry has several if the table also keeps a statistic, such as the latest error."""
    q = functions.new_table()
    next_state, _ = entries[0]
    marked: list[_Entry] = []
    for state, action in entries:
        with suppress(Exception):  # a state that ends an episode need not fit the table
            functions.choose(q, state)
            functions.update(q, state, action, _FIRST_MARK * (1 + _SPACING * len(marked)), next_state)
            marked.append((state, action))

    values = dict(_marked_values(q))
    first_mark = max(values.values(), default=_FIRST_MARK)
    places = defaultdict(set)
    for path, value in values.items():
        index = round((value / first_mark - 1) / _SPACING)
        if index < len(marked):
            places[marked[index]].add(path)
    return places


def _marked_values(q: Any) -> Iterator[tuple[Path, float]]:
    limit = _FIRST_MARK * _SMALLEST_STEP_SIZE
    for path, numbers in snapshot(q).items():
        if np.ndim(numbers):
            for index in map(tuple, np.argwhere(np.isfinite(numbers) & (numbers < limit)).tolist()):
                yield (*path, index), float(numbers[index])
        elif -np.inf < numbers < limit:
            yield path, float(numbers)
