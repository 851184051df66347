"""Tile coding, judged by which points share a number. So any numbering is right, and any well-spread shifts."""

import itertools
from collections.abc import Iterator
from statistics import median
from typing import Any, NamedTuple

import numpy as np

from graders.checks.agents.stubs import unless_not_started
from graders.checks.properties import number, numbers
from graders.engine.hooks import sent
from graders.engine.student import Student
from graders.sandbox.guest.agent_probes import TestedCoder, TileProbes
from graders.sandbox.host.faults import Fault
from reports.model import Finding

Point = list[float]

_STEPS = 32  # of a sweep, to each tile
_WIDEST_GAP = 0.6  # of a tile, between the shifts. 16 random shifts leave a wider one about once in 60,000
_WIDEST_TILE = 2.01  # one at the edge may be merged with its neighbour


class _Box(NamedTuple):
    low: Point
    high: Point
    tilings: int = 16
    tiles: int = 4

    def point(self, places: list[float]) -> Point:
        """`places` count tiles from the low corner."""
        ends = zip(self.low, self.high, places, strict=True)
        return [min(high, low + (high - low) * place / self.tiles) for low, high, place in ends]

    def text(self) -> str:
        return f"low = {numbers(self.low)}, high = {numbers(self.high)}, tilings = {self.tilings}, tiles = {self.tiles}"


class _Flaw(NamedTuple):
    mistake: str
    what: str


# What is wrong on some boxes and right on others shows the cause.
_TILES_1_WIDE = _Box([0.0, 0.0], [4.0, 4.0])
_UNIT = _Box([0.0, 0.0], [1.0, 1.0])
_UNEVEN = _Box([0.0, 0.0], [40.0, 0.5], tilings=20, tiles=5)
_MOVED = [_Box([-2.0, -2.0], [2.0, 2.0]), _Box([3.0, 10.0], [7.0, 14.0]), _Box([-1.2, -0.07], [0.6, 0.07])]
_OTHER_DIMENSIONS = [_Box([0.0], [4.0]), _Box([0.0] * 3, [3.0] * 3, tiles=3)]
_WHEN_SCALE_MATTERS = {
    "tiles.width": "tiles.range-ignored",
    "tiles.dimension-ignored": "tiles.range-ignored",
    "tiles.not-shifted": "tiles.shift-not-scaled",
    "tiles.one-dimension-shifted": "tiles.shift-not-scaled",
    "tiles.shifts-bunched": "tiles.shift-not-scaled",
    "tiles.tilings-share-numbers": "tiles.shift-not-scaled",
    "tiles.shared-number": "tiles.shift-not-scaled",
    "tiles.out-of-range": "tiles.shift-not-scaled",
}


def check_tiles(student: Student, coder: TestedCoder, function: str) -> Iterator[Finding]:
    """The settings are `low`, `high`, `tilings` and `tiles`. A tile is 1 / `tiles` of the box wide, each way."""

    def finding_on(box: _Box, *, edges: bool = False) -> Finding | None:
        try:
            with unless_not_started(student, function):
                flaw = _Survey(student.create(TileProbes, sent(coder), function, box._asdict()), box, edges).flaw()
        except Fault as fault:
            fault.context = f"With {box.text()}:"
            if fault.kind != "exception":
                raise
            return student.finding_for(fault)
        return flaw and student.finding(f"With {box.text()},\n{flaw.what}", function, flaw.mistake)

    for box in (_TILES_1_WIDE, _UNIT, _UNEVEN, *_MOVED, *_OTHER_DIMENSIONS):
        if not (found := finding_on(box)):
            continue
        student.require_attempt(function, found.what)
        mistake = found.mistake
        if box in _OTHER_DIMENSIONS:
            mistake = "tiles.two-dimensions-only"
        elif box in _MOVED:
            mistake = "tiles.low-ignored"
        elif box is not _TILES_1_WIDE or not finding_on(_UNIT):
            mistake = _WHEN_SCALE_MATTERS.get(mistake, mistake)
        yield student.renamed(found, mistake, cost=1)
        return
    for box in (_TILES_1_WIDE, _UNEVEN, _MOVED[-1], *_OTHER_DIMENSIONS):
        if found := finding_on(box, edges=True):
            yield student.renamed(found, "tiles.edge", cost=0.4)
            return


class _Survey:
    """The tiles of one coder: on a lattice, and along a fine sweep of each dimension."""

    def __init__(self, probes: TileProbes, box: _Box, edges: bool) -> None:
        self._box = box
        dimensions = range(len(box.low))
        # Off the round places, where rounding would decide the tile.
        inner = np.linspace(0.013, box.tiles - 0.011, 14 if len(dimensions) < 3 else 6).tolist()
        along = [0, *inner, box.tiles] if edges else inner
        self._places = [list(places) for places in itertools.product(along, repeat=len(dimensions))]
        steps = [(step + 0.37) / _STEPS for step in range(box.tiles * _STEPS)]
        for swept in dimensions:
            self._places += [[step if other == swept else 1.41 for other in dimensions] for step in steps]
        points = [box.point(places) for places in self._places]
        self._size = probes.size()
        self._active = probes.active(points)
        self._again = probes.active(points[:40])
        first_sweep = len(points) - len(dimensions) * len(steps)
        self._sweeps = [self._active[first_sweep + swept * len(steps) :][: len(steps)] for swept in dimensions]

    def flaw(self) -> _Flaw | None:
        """The first that there is, since it may be the cause of the others."""
        tests = (self._count, self._repeats, self._widths, self._shifts, self._shared_numbers, self._range)
        return next(filter(None, (test() for test in tests)), None)

    def _at(self, index: int) -> str:
        return numbers([round(place, 3) for place in self._box.point(self._places[index])])

    def _count(self) -> _Flaw | None:
        for index, active in enumerate(self._active):
            if len(active) != self._box.tilings:
                what = f"the point {self._at(index)} should get {self._box.tilings} numbers. It got {len(active)}."
                is_vector = len(active) == self._size and set(active) <= {0, 1}
                return _Flaw("tiles.vector" if is_vector else "tiles.count", what)
        return None

    def _repeats(self) -> _Flaw | None:
        for index, again in enumerate(self._again):
            if sorted(again) != sorted(self._active[index]):
                return _Flaw("tiles.not-repeatable", f"the point {self._at(index)} got other tiles the second time.")
        return None

    def _widths(self) -> _Flaw | None:
        for dimension, sweep in enumerate(self._sweeps):
            if all(active == sweep[0] for active in sweep):
                what = f"moving from one edge to the other in dimension {dimension} changes no tile."
                return _Flaw("tiles.dimension-ignored", what)
            # By number, a tile is found wherever it stands in the list. By place, even if tilings share numbers.
            by_number = [[tile in active for active in sweep] for tile in set(itertools.chain(*sweep))]
            by_place = [list(tiles) for tiles in zip(*sweep, strict=True)]
            views = (_inner_runs(by_number, skipped=False), _inner_runs(by_place, skipped=None))
            if any(runs and all(abs(run - _STEPS) <= 2 for run in runs) for runs in views):
                continue
            width = (self._box.high[dimension] - self._box.low[dimension]) / self._box.tiles
            yours = f"about {median(views[1]) / _STEPS * width:.2g} wide" if views[1] else "far wider"
            return _Flaw(
                "tiles.width", f"a tile should be {number(width)} wide in dimension {dimension}. Yours are {yours}."
            )
        return None

    def _shifts(self) -> _Flaw | None:
        gaps = [_widest_gap(sweep) for sweep in self._sweeps]
        widest = max(gaps)
        if widest <= _WIDEST_GAP:
            return None
        dimension = gaps.index(widest)
        if widest < 1:
            what = f"the shifts in dimension {dimension} all lie within {1 - widest:.0%} of a tile's width."
            return _Flaw("tiles.shifts-bunched", what)
        what = f"all the tilings have their borders at the same places in dimension {dimension}."
        return _Flaw("tiles.not-shifted" if min(gaps) == 1 else "tiles.one-dimension-shifted", what)

    def _shared_numbers(self) -> _Flaw | None:
        holders: dict[int, list[int]] = {}
        for index, active in enumerate(self._active):
            if len(set(active)) < len(active):
                what = f"the point {self._at(index)} got the number {max(active, key=active.count)} more than once."
                return _Flaw("tiles.tilings-share-numbers", what)
            for tile in active:
                holders.setdefault(tile, []).append(index)
        places = np.array(self._places)
        for tile, indices in sorted(holders.items()):
            spans = np.ptp(places[indices], axis=0)
            if spans.max() > _WIDEST_TILE:
                along = places[indices, spans.argmax()]
                one, other = indices[along.argmin()], indices[along.argmax()]
                what = (
                    f"the points {self._at(one)} and {self._at(other)} are far apart, but both got the number {tile}."
                )
                is_one_tiling = self._active[one].index(tile) == self._active[other].index(tile)
                return _Flaw("tiles.shared-number" if is_one_tiling else "tiles.tilings-share-numbers", what)
        return None

    def _range(self) -> _Flaw | None:
        for index, active in enumerate(self._active):
            for tile in active:
                if tile not in range(self._size):
                    what = f"the point {self._at(index)} got the number {tile}, which is not in range({self._size})."
                    return _Flaw("tiles.out-of-range", what)
        return None


def _inner_runs(rows: list[list[Any]], skipped: bool | None) -> list[int]:
    """The lengths of the runs of equal items that touch neither end of their row, bar runs of `skipped`."""
    lengths = []
    for row in rows:
        runs = [(item, len(list(run))) for item, run in itertools.groupby(row)]
        lengths += [length for item, length in runs[1:-1] if item is not skipped]
    return lengths


def _widest_gap(sweep: list[list[int]]) -> float:
    """Between the borders of all the tilings, as a share of a tile."""
    borders = sorted({step % _STEPS for step in range(1, len(sweep)) if sorted(sweep[step]) != sorted(sweep[step - 1])})
    if not borders:
        return 1.0
    return max(later - earlier for earlier, later in itertools.pairwise([*borders, borders[0] + _STEPS])) / _STEPS
