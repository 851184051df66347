"""What can be demonstrably wrong with a state function. How many bins there are, and where, is left to learning."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from hypothesis import strategies as st

from graders.checks.properties import Property, number
from graders.checks.tabular.state_map import Point, StateMap, Sweep, Variable, moved
from graders.engine.student import Evidence
from graders.sandbox.guest.tabular.table_probes import RAISED
from graders.sandbox.host.faults import Fault
from reports.model import Finding, Note

SLIP = 0.5  # the cost of a mistake that spoils only part of the range
_LARGEST_GRID = 20_000


@cache
def _round_readings(variables: tuple[Variable, ...], beyond: tuple[Point, ...] = ()) -> Property[Point]:
    values = [[0.0, *(sign * value for value in (*v.round_values, v.limit) for sign in (1, -1))] for v in variables]
    zero = (0.0,) * len(variables)
    singles = [moved(zero, axis, value) for axis in range(len(variables)) for value in values[axis]]

    def describe(point: Point) -> str:
        return ", ".join(f"{variable.name} = {number(value)}" for variable, value in zip(variables, point, strict=True))

    return Property(st.tuples(*map(st.sampled_from, values)), describe, [*singles, *beyond])


class StateSweep(StateMap):
    """The checks of a function from continuous readings to a state."""

    def round_readings(self, beyond: tuple[Point, ...] = ()) -> Property[Point]:
        """Readings at the values where students tend to put the ends of their ranges, and these `beyond` them."""
        return _round_readings(self.variables, beyond)

    def defined(self, beyond: tuple[Point, ...] = ()) -> Iterator[Finding]:
        """It answers everywhere, at the ends and at the points `beyond` them too, and the same each time."""
        student = self.student
        readings = self.round_readings(beyond)
        # Asked before anything else and again after the extremes, in case the bins adapt to what they have seen.
        mild = [tuple(value * scale for value in self.base(index)) for scale in (0.1, 0.4, 1) for index in range(3)]
        at_first = self.states(mild, forgiving=True)
        try:
            readings.observe(self.states)
        except Fault as fault:
            if fault.kind != "exception":
                raise
            self.forgiving = True
            if RAISED in self.states([self.base()]):
                raise
            found = student.finding_for(fault, cost=SLIP)
            found.trace = found.trace or student.finding("", self.function).trace
            if any(error in fault.message for error in ("IndexError", "KeyError", "UnboundLocalError")):
                found = student.renamed(found, "state.range-ends", cost=SLIP)
            yield found

        def twice(points: list[Point]) -> list[tuple[int, int]]:
            return list(zip(self.states(points), self.states(points[::-1])[::-1], strict=True))

        if failure := readings.counterexample(twice, twice(readings.cases), lambda _, states: states[0] == states[1]):
            what = (
                f"With {readings.describe(failure[0])}, two calls gave states "
                f"that are not equal, such as {self.state_text(failure[0])}."
            )
            yield student.finding(what, self.function, "state.not-repeatable")
            return
        for point, first, later in zip(mild, at_first, self.states(mild, forgiving=True), strict=True):
            if first != later:
                what = f"With {self.readings(point)}, the state was a different one after other readings had been seen."
                yield student.finding(what, self.function, "state.not-repeatable")
                return

    def recurring(self, play: Callable[[int], Sequence[Point]], steps: int) -> Iterator[Finding]:
        """States come back within `steps` of ordinary play. `play(n)` gives its first n points."""
        for visited in map(play, (steps // 8, steps)):
            distinct = len(set(self.states(visited)))
            if distinct <= len(visited) / 2:
                return
        what = (
            f"{len(visited):,} steps of random play gave {distinct:,} different states, "
            f"such as {self.state_text(visited[9])}."
        )
        yield self.student.finding(what, self.function, "state.never-recurs")

    def informative(self, stubs: tuple[str, ...]) -> Iterator[Finding]:
        """It is not one state for everything. `stubs` are what an untouched function returns."""
        if not any(map(self.sees, range(len(self.variables)))):
            text = self.state_text(self.base())
            if text in stubs:
                self.student.require_attempt(self.function, f"{self.function} returns {text} for every reading.")
            mistake = "code.no-return" if text == "None" else "state.one-bin"
            yield self.student.finding(f"Every reading in range gives the same state, {text}.", self.function, mistake)

    def well_binned(self) -> Iterator[Evidence]:
        """Left is told from right, and readings far apart do not share a state by accident."""
        folded = [axis for axis, sweeps in enumerate(self.sweeps) if self.sees(axis) and all(map(_is_mirrored, sweeps))]
        for axis in folded:
            sweep = next(sweep for sweep in self.sweeps[axis] if sweep.varies)
            variable = self.variables[axis]
            what = self.sharing(sweep.points[10], sweep.points[-11])
            if variable.sign_matters:
                yield self.student.finding(what, self.function, "state.sign-lost")
                return
            yield Note("state.sign-unused", f"Your state has the size of {variable.name}, but not its sign. {what}")
        points = [point for sweeps in self.sweeps for sweep in sweeps for point in sweep.points[::7]]
        states = self.states(points)
        mirrored = self.states([tuple(-value for value in point) for point in points])
        if states == mirrored and len(set(states)) > 1:
            point = self.base(1)
            yield self.student.finding(
                self.sharing(point, tuple(-value for value in point)), self.function, "state.sign-lost"
            )
            return
        unfolded = [axis for axis in range(len(self.variables)) if axis not in folded]
        repeats = [found for axis in unfolded for found in itertools.islice(self._repeated_states(axis), 1)]
        first_of_each_kind = {getattr(found, "mistake", ""): found for found in reversed(repeats)}
        yield from first_of_each_kind.values()
        if not repeats:
            yield from self._collisions()

    def in_radians(self, axis: int, least_degrees: float = 0.45) -> Iterator[Finding]:
        """An angle's bins are not laid out in the wrong unit. No design keeps all its edges within `least_degrees`."""
        variable = self.variables[axis]
        edges = self.edges(axis)
        most_inside = 2 if variable.limit > 1 else 0  # of the edges of bins that were laid out in degrees
        off_zero = [abs(edge) for edge in edges if abs(edge) > 1e-4]
        if len(edges) >= 3 and off_zero and max(off_zero) < math.radians(least_degrees):
            what = (
                f"All the edges of your {variable.name} bins lie within ±{max(off_zero):.2g} rad, "
                f"and it ranges over ±{variable.limit:.3g}."
            )
            yield self.student.finding(what, self.function, "state.degrees", cost=SLIP)
        elif len(off_zero) <= most_inside:
            far = sorted(sign * variable.limit * 1.05**step for sign in (-1, 1) for step in range(140))
            wide = self.sweep(axis, self.base(), far, forgiving=True)
            if RAISED in wide.states:
                return
            outside = [abs(edge) for edge in self.edges_of(wide, axis) if abs(edge) > variable.limit]
            # Ranges of up to ±2π are only generous; and beside ±π, so is one edge inside.
            if max(outside, default=0) > min(3.9 * max(variable.limit, 1), 7) and (not off_zero or len(outside) > 4):
                what = (
                    f"The {variable.name} stays within ±{variable.limit:.3g} rad, "
                    f"and {len(edges) or 'none'} of your bin edges "
                    f"{'lies' if len(edges) < 2 else 'lie'} there. "
                    f"The others are between ±{min(outside):.3g} and ±{max(outside):.3g}."
                )
                yield self.student.finding(what, self.function, "state.degrees", cost=SLIP)

    def _repeated_states(self, axis: int) -> Iterator[Finding | Note]:
        """A state that comes back further along one variable."""
        for sweep in self.sweeps[axis]:
            stretches = sweep.stretches()
            last = len(sweep.states) - 1
            for (state, first), (other, second) in itertools.combinations(stretches, 2):
                between = sweep.states[first[-1] + 1 : second[0]]
                if state != other or set(between) <= {RAISED}:
                    continue
                what = self.sharing(sweep.points[first[len(first) // 2]], sweep.points[second[len(second) // 2]])
                at_ends = first[0] == 0, second[-1] == last
                inner = min(abs(sweep.points[position][axis]) for position in (first[-1], second[0]))
                if self.variables[axis].limit == math.pi and all(at_ends) and inner > 2:
                    continue  # −π and π are the same direction
                if (first[0], first[-1]) == (last - second[-1], last - second[0]):
                    name = self.variables[axis].name
                    yield Note(
                        "state.both-sides-alike",
                        f"Some bins of {name} cover both sides of 0, so the agent cannot know which way to correct. "
                        + what,
                    )
                else:
                    mistake = "state.range-ends" if any(at_ends) else "state.shared-key"
                    yield self.student.finding(what, self.function, mistake, cost=SLIP)

    def _collisions(self) -> Iterator[Finding]:
        """Two cells with one key. Only a plain grid can show that: any other design may merge cells on purpose."""
        if any(sweep.changes != sweeps[0].changes for sweeps in self.sweeps for sweep in sweeps):
            return
        centres = [
            [
                sweeps[0].points[positions[len(positions) // 2]][axis]
                for positions in dict(sweeps[0].stretches()).values()
            ]
            for axis, sweeps in enumerate(self.sweeps)
        ]
        grids = [centres]
        if math.prod(map(len, centres)) > _LARGEST_GRID:
            pairs = itertools.combinations(range(len(centres)), 2)
            # Two variables at a time, with the others held at their middle bins.
            middles = [values[len(values) // 2 :][:1] for values in centres]
            grids = [
                [values[:60] if axis in pair else middles[axis] for axis, values in enumerate(centres)]
                for pair in pairs
            ]
        for grid in grids:
            cells: dict[int, list[Point]] = {}
            points = list(itertools.product(*grid))
            for point, state in zip(points, self.states(points), strict=True):
                cells.setdefault(state, []).append(point)
            shared = [
                pair
                for state, group in cells.items()
                if state != RAISED
                for pair in itertools.combinations(group[:30], 2)
            ]
            differing = [sum(a != b for a, b in zip(*pair, strict=True)) for pair in shared]
            if shared and min(differing) > 1:  # neighbours along one variable would be a deliberate merge
                yield self.student.finding(self.sharing(*shared[0]), self.function, "state.shared-key", cost=SLIP)
                return


def _is_mirrored(sweep: Sweep) -> bool:
    return sweep.states == sweep.states[::-1]
