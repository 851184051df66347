"""Whether a rocket reward pays for the task. Its shape, sign and scale are the student's choice."""

import itertools
import math
from collections.abc import Iterator, Sequence

import numpy as np

from graders.author import Evidence, Fault, Finding, Note, number
from graders.author.tabular import SLIP, Point, StateSweep, moved

from . import design_probes

_NEAR = (0.0, 0.003, 0.03, 0.1, 0.2, 0.3, 0.4)
_ANGLES = [sign * angle for angle in (*_NEAR, 0.5, 0.6, 0.8, 0.99, 1.2, 1.5, 2.0, 2.5, 3.0, 3.14) for sign in (1, -1)]
_SPEEDS = [sign * speed for speed in (*_NEAR, 0.5, 0.75, 1.0, 1.25, 1.5, 1.99, 3.0, 5.0) for sign in (1, -1)]
_HUGE = 1e4
_WIDE_TEST = "In a chain of ifs, a wide test may be hiding narrower ones."


class Rewards:
    def __init__(self, survey: StateSweep, task: str) -> None:
        self._survey = survey
        self._student = survey.student
        self._task = task
        self._function = f"get_reward_{task}"
        learning = survey.student.lab.check(task).learning
        assert learning
        self._goal = learning.full_marks
        self._hopeless = learning.thresholds[0].value

    def at(self, points: Sequence[Point], *, forgiving: bool = False) -> list[float]:
        return self._student.probe(design_probes.rewards, self._task, forgiving, list(points))

    def check(self) -> Iterator[Evidence]:
        yield from self._finite()
        if self._task == "angle":
            points = [(angle, 0.0, 0.0) for angle in (*_ANGLES, *np.linspace(-3.13, 3.13, 200).tolist())]
        else:
            points = [(0.0, vx, vy) for vx, vy in itertools.product(_SPEEDS, repeat=2)]
        paid = self._paid(points)
        again = self._paid(points)
        if not paid:
            return
        spread = max(paid.values()) - min(paid.values())
        unsteady = [point for point in paid if abs(paid[point] - again.get(point, math.inf)) > 0.2 * spread]
        if unsteady:
            what = (
                f"With {self._survey.readings(unsteady[0])}, the reward was {number(paid[unsteady[0]])}, "
                f"and then {number(again.get(unsteady[0], math.nan))}."
            )
            yield self._finding(what, "reward.not-repeatable")
        elif not spread:
            yield from self._constant(next(iter(paid.values())))
        else:
            noise = max(abs(paid[point] - again[point]) for point in paid)
            yield from self._shape(paid, slack=1e-9 * spread + 3 * noise)
            yield from self._advice(paid)

    def _paid(self, points: Sequence[Point]) -> dict[Point, float]:
        pairs = zip(points, self.at(points, forgiving=True), strict=True)
        return {point: reward for point, reward in pairs if math.isfinite(reward)}

    def _finite(self) -> Iterator[Finding]:
        readings = self._survey.round_readings()
        try:
            seen = readings.observe(self.at)
            failure = readings.counterexample(self.at, seen, lambda _, reward: math.isfinite(reward))
        except Fault as fault:
            if fault.kind != "exception":
                raise
            if self._survey.forgiving and any(name == self._survey.function for _, _, name in fault.frames):
                return  # tick works out the state first, and that exception has been reported
            found = self._student.finding_for(fault)
            is_arithmetic = any(word in fault.message for word in ("ZeroDivision", "domain", "Overflow"))
            if is_arithmetic and self._paid([self._survey.base()]):
                found = self._student.renamed(found, "reward.not-finite", cost=SLIP)
            yield found
            return
        if failure:
            what = f"With {readings.describe(failure[0])}, the reward is {failure[1]}."
            yield self._finding(what, "reward.not-finite", cost=SLIP if self._paid([self._survey.base()]) else 1)

    def _constant(self, reward: float) -> Iterator[Evidence]:
        path: list[Point] = [
            (3 * math.sin(step / 7), 2 * math.sin(step / 11), 2 * math.cos(step / 9)) for step in range(300)
        ]
        still = self._paid(path)
        if len(set(still.values())) > 1:
            name = "the angle" if self._task == "angle" else "vx or vy"
            mistake = "reward.flat" if self._task == "angle" else "reward.ignores-speed"
            what = f"With the other readings at 0, the reward is {number(reward)} whatever {name} is."
            yield self._finding(what, mistake)
        elif self._student.probe(design_probes.rewards_in_motion, self._task, path) > 1:
            text = "Your reward depends on how the readings change, so only learning can judge it."
            yield Note("reward.depends-on-change", text)
        else:
            mistake = "reward.flat" if reward or self._student.is_attempted(self._function) else "code.stub"
            yield self._finding(f"{self._function} returns {number(reward)} for every reading.", mistake)

    def _shape(self, paid: dict[Point, float], slack: float) -> Iterator[Evidence]:
        if self._task == "hover":  # the angle is free, but the best reward must not need a rocket on its side
            paid = paid | self._paid([(angle, 0.0, vy) for angle in _ANGLES for vy in _SPEEDS[::3]])
        near = {point: reward for point, reward in paid.items() if self._distance(point) <= self._goal}
        if not near:
            return
        best_near = max(near, key=near.__getitem__)
        best = max(paid, key=paid.__getitem__)
        at_the_goal = f"The best reward near the goal is {self._shown(paid, best_near)}.\n"
        if paid[best] > paid[best_near] + slack:
            what = f"It is higher far from it: {self._shown(paid, best)}."
            yield self._finding(at_the_goal + what, "reward.peak-elsewhere")
        elif twin := self._twin_peak(paid, best_near):
            what = f"Far from it, there is another peak: {self._shown(paid, twin)}."
            yield self._finding(at_the_goal + what, "reward.peak-elsewhere")
        elif cancelling := self._cancelling(paid, paid[best_near] - slack):
            what = f"It is just as high far from it, {self._shown(paid, cancelling)}, "
            what += "though each of those readings alone lowers it."
            yield self._finding(at_the_goal + what, "reward.readings-cancel", cost=SLIP)
        else:
            yield from self._width_of_the_peak(paid, best, slack)

    def _width_of_the_peak(self, paid: dict[Point, float], best: Point, slack: float) -> Iterator[Evidence]:
        axis, name = (0, "angle") if self._task == "angle" else (2, "vy")
        along = {point: reward for point, reward in paid.items() if not any(moved(point, axis, 0.0))}
        level = [point for point, reward in along.items() if reward >= max(along.values()) - slack]
        farthest = max(level, key=self._distance, default=best)
        what = (
            f"The reward is {self._shown(paid, min(level or [best], key=self._distance))},\n"
            f"and just as high, {self._shown(paid, farthest)}."
        )
        if len(level) == len(along) and self._task == "hover":
            yield self._finding(what, "reward.ignores-speed")
        elif self._distance(farthest) >= 0.98 * self._hopeless:
            yield self._finding(what, "reward.flat", cost=SLIP)
        elif self._distance(farthest) > self._goal:
            yield Note("reward.wide-peak", f"{what} So nothing draws {name} closer to 0. {_WIDE_TEST}")
        if self._task == "hover":
            yield from self._flat_in_angle(paid, slack)

    def _flat_in_angle(self, paid: dict[Point, float], slack: float) -> Iterator[Note]:
        tilts = {point: reward for point, reward in paid.items() if point[1:] == (0, 0)}
        level = [point for point, reward in tilts.items() if reward >= max(tilts.values()) - slack]
        if not level or self._distance(max(level, key=self._distance)) <= self._goal:
            return
        nearest, farthest = min(level, key=self._distance), max(level, key=self._distance)
        what = f"The reward is {self._shown(paid, nearest)},\nand just as high, {self._shown(paid, farthest)}."
        if len(level) == len(tilts):
            yield Note("reward.no-angle", f"{what} So only the speed tells the agent that a tilt is bad.")
        else:
            yield Note("reward.wide-peak", f"{what} So nothing draws the angle closer to 0. {_WIDE_TEST}")

    def _cancelling(self, paid: dict[Point, float], best: float) -> Point | None:
        """Two large readings that together earn the `best` reward, as in abs(vx + vy)."""
        for point in sorted(paid, key=self._distance, reverse=True):
            alone = [moved((0.0, 0.0, 0.0), axis, value) for axis, value in enumerate(point) if abs(value) > 1]
            if len(alone) == 2 and paid[point] >= best and all(paid.get(one, best) < best for one in alone):
                return point
        return None

    def _twin_peak(self, paid: dict[Point, float], peak: Point) -> Point | None:
        """An angle far from upright that pays all but the same, with a valley between them."""
        tilts = {point: reward for point, reward in paid.items() if point[1:] == peak[1:]}
        spread = paid[peak] - min(tilts.values())
        for point in sorted(tilts, key=self._distance, reverse=True):
            between = [reward for other, reward in tilts.items() if 0 < other[0] / (point[0] or math.inf) < 1]
            if (
                abs(point[0]) > 1
                and paid[peak] - tilts[point] < 0.01 * spread
                and min(between) < paid[peak] - spread / 2
            ):
                return point
        return None

    def _advice(self, paid: dict[Point, float]) -> Iterator[Note]:
        values = np.array(list(paid.values()))
        if values.min() < 0:
            yield Note(
                "reward.negative",
                "Some rewards are negative. "
                "That works, but untried actions count as 0, so they then look better than tried ones.",
            )
        if np.abs(values).max() > _HUGE:
            yield Note(
                "reward.huge",
                f"Rewards reach {np.abs(values).max():.3g}. "
                "A rare huge reward makes Q-values noisy; only the ratios matter.",
            )

    def _finding(self, what: str, mistake: str, *, cost: float = 1) -> Finding:
        return self._student.finding(what, self._function, mistake, cost=cost)

    def _distance(self, point: Point) -> float:
        """From the goal, in the task's measure. For hover, a large tilt is far from it too."""
        return abs(point[0]) if self._task == "angle" else max(math.hypot(point[1], point[2]), abs(point[0]))

    def _shown(self, paid: dict[Point, float], point: Point) -> str:
        return f"{paid[point]:.4g} at {self._survey.readings(point)}"
