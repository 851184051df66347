"""Which runs of a learning check count, and how their points add up. It is told in words and as a table."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import isclose
from statistics import fmean

from graders.config.settings import Learning
from graders.engine import scoring
from graders.engine.experiment import Run
from reports.figures import TableFigure
from reports.model import Measure


class CountedRuns:
    def __init__(
        self, learning: Learning, max_points: float, runs: Sequence[Run], last_tests: int, *, trains: bool = True
    ) -> None:
        """A run's value is usually the mean of its `last_tests`. Without `trains`, a run only tests an agent."""
        self.trains = trains
        self.learning = learning
        self.max_points = max_points
        self.last_tests = last_tests
        self.runs = runs
        self.ranked = sorted(runs, key=lambda run: run.value, reverse=not learning.higher_is_better)  # worst first
        self.counted = scoring.middle_half(self.ranked)
        self.value = fmean(run.value for run in self.counted)

    def summary(self, measure: Measure, points: float) -> str:
        learning = self.learning
        value = f"{self.text(self.value)} {learning.unit}".strip()
        low = self.text(measure.low)
        high = self.text(measure.high)
        if measure.at_least and self.value != learning.best:
            bound = "at least" if learning.higher_is_better else "at most"
            value = f"{bound} {value}, since a run stops once it is sure of full marks"
        elif low != high:
            value += f" (95% interval {low} to {high})"
        reached = [t.name for t in learning.thresholds if t.name and learning.reaches(self.value, t.value)]
        sentences = [
            f"Your {learning.measure} is {value}.",
            f"That is the mean of the {len(self.counted)} runs that count, "
            f"the middle half of {len(self.runs)} {'training' if self.trains else 'test'} runs.",
            f"It counts as “{reached[-1]}”." if reached else "",
            f"Full marks are at {number_text(learning.full_marks)}{'' if learning.higher_is_better else ' or less'}.",
            f"{self._why_these_points()}, so you get {points:g} of {self.max_points:g}.",
        ]
        return " ".join(filter(None, sentences))

    def table(self, points: float) -> TableFigure:
        """The runs that count, by the stretch between two thresholds in which they lie. The best come first."""
        learning = self.learning
        better, worse = ("more", "less") if learning.higher_is_better else ("less", "more")
        stretches = [(f"{number_text(learning.no_marks)} or {worse}", "0")]
        for one, following in pairwise(learning.thresholds):
            values = f"{number_text(one.value)} to {number_text(following.value)}"
            stretches.append((values, f"{self._points(one.value):.3g} to {self._points(following.value):.3g}"))
        stretches.append((f"{number_text(learning.full_marks)} or {better}", f"{self.max_points:g}"))

        rows = []
        for position, (values, worth) in enumerate(stretches):
            earned = [self._points(run.value) for run in self.counted if self._stretch(run.value) == position]
            rows.append([values, worth, str(len(earned)), f"{round(fmean(earned), 1):g}" if earned else "–"])
        total = ["All that count", "", str(len(self.counted)), f"{points:g}"]
        header = [axis_label(learning), "a run’s points", "runs", "their mean"]
        caption = "Each run earns points of its own, along a straight line between two thresholds. You get their mean."
        return TableFigure("How the points follow", header, [*reversed(rows), total], caption)

    def origin(self) -> str:
        """Says where the values come from, as far as the runs show it."""
        sources = Counter(run.measured_by for run in self.counted if run.measured_by).most_common()
        if len(sources) == 1:
            return f"It comes from {sources[0][0]}."
        if sources:
            return f"It comes from {', and from '.join(f'{source} ({_runs(count)})' for source, count in sources)}."
        if not self.follows_curve():
            return "It is measured apart from the curve."
        if self.last_tests == 1:
            return "A run’s value is that of its last test."
        return f"A run’s value is the mean of its last {self.last_tests} tests."

    def follows_curve(self) -> bool:
        """Whether each run's value is the mean of the last points of its curve. A lab may measure it otherwise."""
        whole = [run for run in self.runs if run.curve and not run.fault]
        ends = [fmean(value for _, value in run.curve[-self.last_tests :]) for run in whole]
        return all(isclose(run.value, end, abs_tol=1e-9) for run, end in zip(whole, ends, strict=True))

    def text(self, value: float) -> str:
        """With three digits, or as many more as it takes to stay on the right side of every threshold."""
        for digits in range(3, 16):
            rounded = float(f"{value:.{digits}g}")
            if all(_side(rounded, t.value) == _side(value, t.value) for t in self.learning.thresholds):
                break
        return number_text(rounded)

    def _why_these_points(self) -> str:
        learning = self.learning
        count = len(self.counted)
        short = [run.value for run in self.counted if not learning.reaches(run.value, learning.full_marks)]
        everyone = "Both" if count == 2 else f"All {count}"
        if not short:
            return f"{everyone} got there"
        if not any(learning.share(run.value) for run in self.counted):
            side = "above" if learning.higher_is_better else "below"
            return f"Points start {side} {number_text(learning.no_marks)}, and no run that counts got that far"
        ends = (short[0], short[-1])
        values = " to ".join(dict.fromkeys(map(self.text, ends)))
        earned = " to ".join(dict.fromkeys(f"{round(self._points(value), 2):.3g}" for value in ends))
        who = everyone if len(short) == count else f"{len(short)} of the {count}"
        return f"Each run earns points of its own. {who} missed full marks, with {values}, for {earned} points"

    def _points(self, value: float) -> float:
        return self.max_points * self.learning.share(value)

    def _stretch(self, value: float) -> int:
        """0 for no points, and one more for each threshold that the value has reached."""
        if not self.learning.share(value):
            return 0
        return sum(self.learning.reaches(value, threshold.value) for threshold in self.learning.thresholds)


def axis_label(learning: Learning) -> str:
    return f"{learning.measure} ({learning.unit})" if learning.unit else learning.measure


def _runs(count: int) -> str:
    return "1 run" if count == 1 else f"{count} runs"


def _side(value: float, threshold: float) -> int:
    return int(value > threshold) - int(value < threshold)


def number_text(value: float) -> str:
    return f"{value + 0.0:.15g}"
