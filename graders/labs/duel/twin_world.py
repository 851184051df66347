"""The duel as the twin's loop sees it: a table, made by calling the world's own `tick` and the panel's opponents."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from random import Random
from typing import Any, NamedTuple, cast

import numpy as np

from environments.duel import physics
from environments.duel.opponents import PANEL, opponent
from environments.duel.physics import ACTIONS, GUARD, ONGOING, PLACES, POSES, REVERSED, VIEWS, Bout, tick, view
from graders.author.twin import Floats, TwinWorld

from .twin_probes import CELLS

_ACTION_COUNT = len(ACTIONS)
_BOUTS = [bout for bout in product(range(PLACES), range(len(POSES)), repeat=2) if bout[0] < bout[2]]
_BOUT_NUMBERS = {bout: number for number, bout in enumerate(_BOUTS)}
_CELL_NUMBERS = {cell: number for number, cell in enumerate(CELLS)}

_EVEN_DRAWS = 60  # every chance in the world is a whole number of sixtieths
_SELF_PLAY = -1  # in place of an opponent's number

# The table has a row for each bout, and then one for each opponent and view, with its action at each even draw.
_FIRST_OPPONENT_ROW = len(_BOUTS) + 1
_STARTS_ROW = len(_BOUTS)
_VIEW_COUNT = len(VIEWS)
# The columns of a bout's row.
_CELL = 0  # and the next: what each side sees, while the bout goes on
_IS_FREE = 2  # and the next
_AFTER = 4  # for each pair of actions: the next bout, the cell of each side, whether it ended, and the score
_PER_PAIR = 5


class _Situation(NamedTuple):
    bout: int
    cells: tuple[float, float]
    is_free: tuple[bool, bool]
    opponent: int


class _EvenDraw:
    """Stands in for a Random, which always draws this share of its range."""

    def __init__(self, share: float) -> None:
        self._share = share

    def random(self) -> float:
        return self._share

    def randrange(self, count: int) -> int:
        return int(self._share * count)

    def choice(self, options: Sequence[int]) -> int:
        return options[self.randrange(len(options))]


class _Dice:
    """Stands in for a Random in `physics.start`, whose two draws it makes from one number."""

    def __init__(self, number: int) -> None:
        self._number = number

    def randint(self, low: int, high: int) -> int:
        self._number, draw = divmod(self._number, high - low + 1)
        return low + draw


@cache
def table() -> Floats:
    data = np.zeros((_FIRST_OPPONENT_ROW + len(PANEL) * len(VIEWS), _AFTER + _PER_PAIR * _ACTION_COUNT**2))
    for number, bout in enumerate(_BOUTS):
        row: list[float] = [*_cells(bout, ONGOING), bout[1] == GUARD, bout[3] == GUARD]
        for left, right in product(range(_ACTION_COUNT), repeat=2):
            after, outcome = tick(cast(Bout, bout), left, right)
            row += [_BOUT_NUMBERS[after], *_cells(after, outcome), outcome != ONGOING, physics.score(outcome)]
        data[number] = row
    draws = range(_EVEN_DRAWS)
    data[_STARTS_ROW, draws] = [_BOUT_NUMBERS[physics.start(cast(Random, _Dice(draw)))] for draw in draws]
    for row_number, (name, seen) in enumerate(product(PANEL, VIEWS), _FIRST_OPPONENT_ROW):
        randoms = [cast(Random, _EvenDraw((draw + 0.5) / _EVEN_DRAWS)) for draw in draws]
        data[row_number, draws] = [opponent(name, random)(seen) for random in randoms]
    return data


def self_play_starts(bouts: Sequence[Bout]) -> Floats:
    return np.array([(_BOUT_NUMBERS[bout], _SELF_PLAY) for bout in bouts], np.float64)


def panel_starts(bouts_each: int, random: np.random.Generator) -> Floats:
    """The starts of so many bouts against each opponent."""
    opponents = np.repeat(np.arange(len(PANEL)), bouts_each)
    bouts = table()[_STARTS_ROW, random.integers(_EVEN_DRAWS, size=len(opponents))]
    return np.column_stack([bouts, opponents])


def _cells(bout: Any, outcome: str) -> tuple[int, int]:
    return _CELL_NUMBERS[view(bout, 0), outcome], _CELL_NUMBERS[view(bout, 1), REVERSED[outcome]]


def _situation(bout: int, left_cell: float, right_cell: float, against: int, data: Floats) -> _Situation:
    is_free = data[bout, _IS_FREE] != 0, data[bout, _IS_FREE + 1] != 0 and against == _SELF_PLAY
    return _Situation(bout, (left_cell, right_cell), is_free, against)


def _start(random: Any, data: Floats) -> _Situation:
    bout = int(data[_STARTS_ROW, int(random.random() * _EVEN_DRAWS)])
    return _situation(bout, data[bout, _CELL], data[bout, _CELL + 1], int(_SELF_PLAY), data)


def _start_at(start: Floats, data: Floats) -> _Situation:
    bout = int(start[0])
    return _situation(bout, data[bout, _CELL], data[bout, _CELL + 1], int(start[1]), data)


def _step(situation: _Situation, left: int, right: int, random: Any, data: Floats) -> tuple[_Situation, float, bool]:
    """In place of a reward, which students design themselves, it gives the left fencer's score."""
    if situation.opponent != _SELF_PLAY:
        row = _FIRST_OPPONENT_ROW + situation.opponent * _VIEW_COUNT + int(situation.cells[1])
        right = int(data[row, int(random.random() * _EVEN_DRAWS)])
    bout = situation.bout
    at = _AFTER + _PER_PAIR * (left * _ACTION_COUNT + right)
    after = _situation(int(data[bout, at]), data[bout, at + 1], data[bout, at + 2], situation.opponent, data)
    return after, data[bout, at + 4], data[bout, at + 3] != 0


def _readings(situation: _Situation, side: int) -> tuple[float]:
    return (situation.cells[side],)


def _may_choose(situation: _Situation, side: int) -> bool:
    return situation.is_free[side]


def _score(situation: _Situation, score: float, ticks: int) -> float:
    return score


WORLD = TwinWorld(
    _start, _start_at, _step, _readings, may_choose=_may_choose, score=_score, sides=2, learns_after_episode=True
)
