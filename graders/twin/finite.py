"""A world whose situations can be listed, as a table of what may follow each action. Situations are numbered cells."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from graders.twin.design import Floats
from graders.twin.world import TwinWorld


class Outcome(NamedTuple):
    chance: float
    cell: int
    reward: float = 0.0
    terminated: bool = False


# A table's first row says how it is laid out. The starts follow, and then as many outcomes for each cell and action.
_ACTIONS = 0
_STARTS = 1
_OUTCOMES = 2
# The columns of every other row.
_CHANCE_SO_FAR = 0
_CELL = 1
_REWARD = 2
_TERMINATED = 3


def table_of(starts: Sequence[Outcome], outcomes: Sequence[Sequence[Sequence[Outcome]]]) -> Floats:
    """The `data` of FINITE. `outcomes[cell][action]` lists what may follow, for each cell in which one can choose."""
    most = max(len(listed) for by_action in outcomes for listed in by_action)
    rows = [(len(outcomes[0]), len(starts), most, 0), *_rows(starts, len(starts))]
    for by_action in outcomes:
        for listed in by_action:
            rows += _rows(listed, most)
    return np.array(rows, np.float64)


def _rows(listed: Sequence[Outcome], count: int) -> list[Any]:
    rows = []
    so_far = 0.0
    for chance, cell, reward, terminated in listed:
        so_far += chance
        rows.append((so_far, cell, reward, terminated))
    return rows + rows[-1:] * (count - len(rows))


def _drawn(random: Any, data: Floats, first: int, count: int) -> int:
    """The number of one of `count` rows, by their chances."""
    low = first
    high = first + count - 1
    draw = random.random() if count > 1 else 0.0
    while low < high:
        middle = (low + high) // 2
        if draw < data[middle, _CHANCE_SO_FAR]:
            high = middle
        else:
            low = middle + 1
    return low


def start(random: Any, data: Floats) -> int:
    return int(data[_drawn(random, data, 1, int(data[0, _STARTS])), _CELL])


def _start_at(given: Floats, data: Floats) -> int:
    return int(given[0])


def step(cell: int, action: int, _: int, random: Any, data: Floats) -> tuple[int, float, bool]:
    count = int(data[0, _OUTCOMES])
    first = 1 + int(data[0, _STARTS]) + (cell * int(data[0, _ACTIONS]) + action) * count
    row = _drawn(random, data, first, count)
    return int(data[row, _CELL]), data[row, _REWARD], data[row, _TERMINATED] != 0


def _readings(cell: int, side: int) -> tuple[float]:
    return (float(cell),)


def _score(cell: int, reward: float, ticks: int) -> float:
    return reward


FINITE = TwinWorld(start, _start_at, step, _readings, score=_score)
