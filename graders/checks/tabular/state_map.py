"""Maps out a state function from outside, by sweeping one reading at a time and watching the state change."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from graders.checks.properties import number
from graders.engine.student import Student
from graders.sandbox.guest.tabular.table_probes import RAISED, TableProbes
from graders.text.untrusted import plain
from reports.figures import Chart, Mark, Series

Point = tuple[float, ...]

# Shares of the range, closer together near 0, mirrored exactly, and unlikely to land on a bin's edge.
_HALF_SWEEP = [0.9791 * math.sinh(4 * (step - 0.4871) / 100) / math.sinh(4 * 0.995129) for step in range(1, 101)]
_SWEEP = [*(-share for share in reversed(_HALF_SWEEP)), *_HALF_SWEEP]
# Where the other readings are held, in turn.
_BASES = ((0.0131, 0.0173), (-0.1137, -0.0719), (0.3719, -0.2913))
_BISECTIONS = 12
_MOST_EDGES_DRAWN = 40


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


class StateMap:
    def __init__(
        self,
        student: Student,
        probes: TableProbes,
        function: str,
        variables: tuple[Variable, ...],
        *,
        forgiving: bool = False,
    ) -> None:
        self.student = student
        self.function = function
        self.variables = variables
        self.forgiving = forgiving  # an exception only leaves a hole, as it should once it has been reported
        self._probes = probes
        self._edges: dict[int, list[float]] = {}

    def states(self, points: Sequence[Point], *, forgiving: bool = False) -> list[int]:
        return self._probes.state_numbers(self.function, forgiving or self.forgiving, points)

    def state_text(self, point: Point) -> str:
        return plain(self._probes.state_text(self.function, point), 100)

    def readings(self, point: Point) -> str:
        pairs = zip(self.variables, point, strict=True)
        return ", ".join(f"{variable.name} = {number(float(f'{value:.3g}'))}" for variable, value in pairs)

    def sharing(self, first: Point, second: Point) -> str:
        return f"These give the same state, {self.state_text(first)}:\n{self.readings(first)}\n{self.readings(second)}"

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
        if axis not in self._edges:
            busiest = max(self.sweeps[axis], key=lambda sweep: len(sweep.changes))
            self._edges[axis] = self.edges_of(busiest, axis)
        return self._edges[axis]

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

    def edge_marks(self, axis: int) -> tuple[list[Mark], str]:
        """The edges of a variable's bins as lines on a chart, and a caption for them."""
        edges = self.edges(axis)
        if len(edges) > _MOST_EDGES_DRAWN:
            return [], f"You have more than {_MOST_EDGES_DRAWN} bins here, too many to draw."
        if not edges:
            return [], self.blind_to(axis)
        return [Mark("x", edge) for edge in edges], f"The lines are your bin edges {self._in_range(axis)}."

    def blind_to(self, axis: int) -> str:
        """True both of a variable that is left out and of one whose edges all lie beyond its range."""
        return f"Your state stays the same for any {self.variables[axis].name} {self._in_range(axis)}."

    def _in_range(self, axis: int) -> str:
        variable = self.variables[axis]
        return f"within ±{variable.limit:.3g} {variable.unit}".strip()

    def histogram(self, axis: int, values: np.ndarray, *, during: str, unit: str) -> Chart:
        """Where an agent spends its time, against its own bins.

        `during` ends the title, and `unit` is what each value stands for, such as "steps".
        """
        variable = self.variables[axis]
        sizes = np.abs(values)
        # A few wild values must not squeeze the rest into one bar. They go into the outermost bars.
        furthest = min(sizes.max(), max(1.3 * variable.limit, np.quantile(sizes, 0.99)))
        reach = 1.15 * max([float(furthest), *map(abs, self.edges(axis))])
        counts, bounds = np.histogram(np.clip(values, -reach, reach), bins=48, range=(-reach, reach))
        bars = Series("bars", bounds.tolist(), (100 * counts / len(values)).tolist())
        marks, caption = self.edge_marks(axis)
        if sizes.max() > reach:
            caption += f" The outermost bars include values as far out as {sizes.max():.3g}."
        name = variable.name if len(variable.name) < 3 else variable.name.capitalize()  # vx stays as in the code
        label = f"{variable.name} ({variable.unit})"
        return Chart(f"{name} in {during}", label, f"% of {unit}", [bars], marks, caption=caption)


def moved(point: Point, axis: int, value: float) -> Point:
    return (*point[:axis], value, *point[axis + 1 :])
