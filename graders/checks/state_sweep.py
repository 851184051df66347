"""Maps out a state function from outside, by sweeping one reading at a time and watching the state change."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from graders.checks.properties import number
from graders.engine.student import Student
from graders.text.untrusted import plain
from reports.figures import Mark

Point = tuple[float, ...]

RAISED = -1  # the state number of a point at which the function raises
# Shares of the range, closer together near 0, mirrored exactly, and unlikely to land on a bin's edge.
_HALF_SWEEP = [0.9791 * math.sinh(4 * (step - 0.4871) / 100) / math.sinh(4 * 0.995129) for step in range(1, 101)]
_SWEEP = [*(-share for share in reversed(_HALF_SWEEP)), *_HALF_SWEEP]
_BASES = (
    (0.0131, 0.0173),
    (-0.1137, -0.0719),
    (0.3719, -0.2913),
)  # where the other readings are held, in turn
_BISECTIONS = 12
MOST_EDGES_DRAWN = 40


@dataclass(frozen=True)
class Variable:
    name: str
    unit: str
    limit: float  # it stays within ± this
    round_values: tuple[float, ...]  # where students tend to put the ends of their ranges
    sign_matters: bool = True


@dataclass
class Sweep:
    points: list[Point]
    states: list[int]

    def stretches(self) -> list[tuple[int, list[int]]]:
        """Each unbroken run of one state, with its positions in the sweep."""
        grouped = itertools.groupby(range(len(self.states)), self.states.__getitem__)
        return [(state, list(positions)) for state, positions in grouped if state != RAISED]

    @property
    def varies(self) -> bool:
        return len(set(self.states) - {RAISED}) > 1

    @property
    def changes(self) -> list[int]:
        """The positions after which the state changes."""
        return [position for position, (left, right) in enumerate(itertools.pairwise(self.states)) if left != right]


class Survey:
    def __init__(self, student: Student, function: str, variables: tuple[Variable, ...]) -> None:
        self.student, self.function, self.variables = student, function, variables
        self.forgiving = False  # once an exception has been reported, it only leaves a hole

    def states(self, points: Sequence[Point], *, forgiving: bool = False) -> list[int]:
        return self.student.session.each(
            "state_numbers", self.function, forgiving or self.forgiving, points, returns=int
        )

    def state_text(self, point: Point) -> str:
        return plain(self.student.session.call("state_text", self.function, point, returns=str), 100)

    def readings(self, point: Point) -> str:
        return ", ".join(
            f"{v.name} = {number(float(f'{value:.3g}'))}" for v, value in zip(self.variables, point, strict=True)
        )

    def base(self, index: int = 0) -> Point:
        return tuple(variable.limit * _BASES[index][axis % 2] for axis, variable in enumerate(self.variables))

    def sweep(self, axis: int, base: Point, values: list[float], *, forgiving: bool = False) -> Sweep:
        points = [moved(base, axis, value) for value in values]
        return Sweep(points, self.states(points, forgiving=forgiving))

    @cached_property
    def sweeps(self) -> list[list[Sweep]]:
        """For each variable, one sweep from each base."""
        return [
            [
                self.sweep(axis, self.base(index), [variable.limit * share for share in _SWEEP])
                for index in range(len(_BASES))
            ]
            for axis, variable in enumerate(self.variables)
        ]

    def sees(self, axis: int) -> bool:
        return any(sweep.varies for sweep in self.sweeps[axis])

    def edges(self, axis: int) -> list[float]:
        """Where the state changes along a variable, on the sweep that has the most changes."""
        return self.edges_of(max(self.sweeps[axis], key=lambda sweep: len(sweep.changes)), axis)

    def edges_of(self, sweep: Sweep, axis: int) -> list[float]:
        spans = [[sweep.points[position][axis], sweep.points[position + 1][axis]] for position in sweep.changes]
        for _ in range(_BISECTIONS if spans else 0):
            middles = [sum(span) / 2 for span in spans]
            states = self.sweep(axis, sweep.points[0], middles, forgiving=True).states
            for span, middle, state, position in zip(spans, middles, states, sweep.changes, strict=True):
                if state == sweep.states[position]:
                    span[0] = middle
                else:
                    span[1] = middle
        return [round(sum(span) / 2, 4) + 0.0 for span in spans]


def edge_marks(edges: list[float]) -> tuple[list[Mark], str]:
    """The edges of a variable's bins as lines on a chart, and a caption for them."""
    if len(edges) > MOST_EDGES_DRAWN:
        return [], f"You have more than {MOST_EDGES_DRAWN} bins here, too many to draw."
    caption = f"The lines are the edges of your {len(edges) + 1} bins." if edges else "Your state leaves this out."
    return [Mark("x", edge) for edge in edges], caption


def moved(point: Point, axis: int, value: float) -> Point:
    return (*point[:axis], value, *point[axis + 1 :])
