"""Finds the bins of a state function from its answers, to the last bit of each edge."""

import math
import struct
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import pairwise, product
from random import Random

from graders.twin.design import MOST_EDGES, Grid, Reading, Refused

Point = tuple[float, ...]
StateOf = Callable[[Point], Hashable]

_SWEEP_POINTS = 48
_SAMPLES = 1500
_BASES_PER_EDGE = 8
_MOST_CELLS_LISTED = 8000  # a larger grid is only sampled, and each of its cells must be a state of its own
_MOST_SURPRISES = 30
_NOT_A_GRID = "its states are not made of bins along each reading"


def find_grid(state_of: StateOf, readings: Sequence[Reading]) -> tuple[Grid, list[Point]]:
    """The grid, and a point in each of its states, or in a sample of them if they are very many."""
    random = Random(0)
    finder = _Finder(state_of, readings)
    base = tuple(0.0137 * reading.usual for reading in readings)
    for axis, reading in enumerate(readings):
        for low, high in pairwise(_sweep(reading)):
            finder.search(base, axis, low, high)

    # An edge may show only where another reading is far from the middle, or may hide between two points of a sweep.
    samples = [random_point(readings, random) for _ in range(_SAMPLES)]
    for _ in range(_MOST_SURPRISES):
        points = [*samples, *finder.beside_edges(samples)]
        surprise = next((point for point in points if not finder.explains(point)), None)
        if surprise is None:
            return finder.grid(samples, random)
        finder.search_towards(surprise)
    raise Refused(_NOT_A_GRID)


def number_states(states: Iterable[Hashable]) -> list[int]:
    """Equal states get equal numbers, from 0. This gives the `states` of a finite world's Grid."""
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(state, len(numbers)) for state in states]


class _Finder:
    def __init__(self, state_of: StateOf, readings: Sequence[Reading]) -> None:
        self._state_of = state_of
        self._reach = [reading.reach for reading in readings]
        self._edges: list[list[float]] = [[] for _ in readings]
        self._known: dict[Point, Hashable] = {}

    def state(self, point: Point) -> Hashable:
        if point not in self._known:
            self._known[point] = self._state_of(point)
        return self._known[point]

    def search(self, base: Point, axis: int, low: float, high: float) -> None:
        """Add the edges between these two values, by bisection."""
        if self.state(_moved(base, axis, low)) == self.state(_moved(base, axis, high)):
            return
        middle = _halfway(low, high)
        edges = self._edges[axis]
        if low < middle < high:
            self.search(base, axis, low, middle)
            self.search(base, axis, middle, high)
        elif high not in edges:
            edges.insert(bisect_right(edges, high), high)
            if len(edges) > MOST_EDGES:
                raise Refused(f"it has more than {MOST_EDGES} bins along one reading")

    def explains(self, point: Point) -> bool:
        return self.state(point) == self.state(self._middle(self._cell(point)))

    def search_towards(self, point: Point) -> None:
        """Walk from the middle of the point's cell to the point, one reading at a time."""
        here = self._middle(self._cell(point))
        for axis, value in enumerate(point):
            self.search(here, axis, min(here[axis], value), max(here[axis], value))
            here = _moved(here, axis, value)

    def beside_edges(self, samples: list[Point]) -> Iterator[Point]:
        """Points on both sides of each edge. They show an edge that moves with another reading."""
        for axis, edges in enumerate(self._edges):
            for index, edge in enumerate(edges):
                for base in samples[_BASES_PER_EDGE * index :][:_BASES_PER_EDGE]:
                    yield _moved(base, axis, edge)
                    yield _moved(base, axis, math.nextafter(edge, -math.inf))

    def grid(self, samples: list[Point], random: Random) -> tuple[Grid, list[Point]]:
        grid = Grid(self._edges, [], self._reach)
        bins = [range(len(edges) + 1) for edges in self._edges]
        is_listed = grid.cell_count <= _MOST_CELLS_LISTED
        if is_listed:
            cells = list(product(*bins))
        else:
            drawn = [tuple(map(random.choice, bins)) for _ in range(_SAMPLES)]
            cells = list(dict.fromkeys([*map(self._cell, samples), *drawn]))
        points = [self._middle(cell) for cell in cells]
        numbers = number_states(map(self.state, points))
        if max(numbers) + 1 < len(cells):
            if not is_listed:
                raise Refused(f"it has {grid.cell_count:,} combinations of bins, some of which share a state")
            grid.states = numbers
        return grid, list(dict(zip(numbers, points, strict=True)).values())

    def _cell(self, point: Point) -> tuple[int, ...]:
        return tuple(map(bisect_right, self._edges, point))

    def _middle(self, cell: tuple[int, ...]) -> Point:
        middles = []
        for index, edges, reach in zip(cell, self._edges, self._reach, strict=True):
            low = edges[index - 1] if index else -reach
            high = edges[index] if index < len(edges) else reach
            middle = (low + high) / 2
            middles.append(middle if middle < high else low)  # a bin may hold a single number
        return tuple(middles)


def _sweep(reading: Reading) -> list[float]:
    """From one end of the reach to the other, in smaller steps near 0."""
    shares = [2 * step / _SWEEP_POINTS - 1 for step in range(_SWEEP_POINTS + 1)]
    return [reading.reach * share * abs(share) for share in shares]


def random_point(readings: Sequence[Reading], random: Random) -> Point:
    spans = [random.choice((reading.usual / 4, reading.usual, reading.reach)) for reading in readings]
    return tuple(random.uniform(-span, span) for span in spans)


def _moved(point: Point, axis: int, value: float) -> Point:
    return (*point[:axis], value, *point[axis + 1 :])


def _halfway(low: float, high: float) -> float:
    """With as many floats below it as above, so that no search takes more than 64 steps."""
    if low < 0 < high:
        return 0.0
    if high <= 0 and low < 0:
        return -_halfway(abs(high), -low)
    low_bits, high_bits = struct.unpack("2q", struct.pack("2d", abs(low), abs(high)))
    middle: float = struct.unpack("d", struct.pack("q", (low_bits + high_bits) // 2))[0]
    return middle
