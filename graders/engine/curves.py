"""The charts that every learning check has."""

import numpy as np

from graders.config.settings import Learning
from graders.engine import scoring
from graders.engine.counted_runs import CountedRuns, axis_label, number_text
from graders.engine.experiment import Run
from reports.figures import Chart, Mark, Series
from reports.model import Measure

_POINTS = 60
_MOST_DOTS = 200  # more would only overlap


def learning_chart(learning: Learning, groups: dict[str, list[Run]]) -> Chart:
    """For each group of runs, the median curve and the band that holds the middle half."""
    series, held = [], False
    for colour, (label, runs) in enumerate(groups.items()):
        curves = [np.array(run.curve) for run in runs if run.curve]
        if not curves:
            continue
        x = np.linspace(min(curve[0, 0] for curve in curves), max(curve[-1, 0] for curve in curves), _POINTS)
        low, middle, high = np.percentile([np.interp(x, *curve.T) for curve in curves], (25, 50, 75), axis=0)
        band_label = "middle half of the runs" if len(groups) == 1 else ""
        if len(curves) > 1:
            series.append(Series("band", x.tolist(), low.tolist(), band_label, colour, top=high.tolist()))
        series.append(Series("line", x.tolist(), middle.tolist(), label, colour))
        held = held or any(run.stopped_early and run.curve and run.curve[-1][0] < 0.95 * x[-1] for run in runs)
    caption = "A run stops once its full marks are certain, and is drawn level from there." if held else ""
    return Chart(
        "Learning curve",
        learning.budget_unit,
        axis_label(learning),
        series,
        threshold_marks(learning),
        caption=caption,
    )


def scored_curve(counted: CountedRuns) -> Chart:
    """The learning curve, with the value that counted at its end."""
    chart = learning_chart(counted.learning, {"median run": list(counted.runs)})
    curves = [run.curve for run in counted.runs if run.curve]
    end = max(curve[-1][0] for curve in curves)
    if counted.last_tests > 1 and counted.follows_curve():
        start = max(curves, key=len)[-counted.last_tests :][0][0]
        chart.series.append(Series("line", [start, end], [counted.value] * 2, colour=1))
    chart.series.append(Series("dots", [end], [counted.value], _value_label(counted), colour=1))
    chart.marks = threshold_marks(counted.learning, counted.max_points)
    some = f"The curve is from {len(curves)} of the runs." if len(curves) < len(counted.runs) else ""
    captions = ["The dot is the value that counted.", counted.origin(), some, chart.caption]
    chart.caption = " ".join(filter(None, captions))
    return chart


def one_runs_curve(learning: Learning, run: Run, label: str) -> Chart:
    chart = learning_chart(learning, {label: [run]})
    chart.series.append(Series("dots", [run.curve[-1][0]], [run.value], f"its value: {run.value:g}", colour=1))
    chart.caption = f"The value comes from {run.measured_by}." if run.measured_by else ""
    return chart


def runs_chart(counted: CountedRuns, measure: Measure) -> Chart:
    ranks = range(1, len(counted.ranked) + 1)
    middle = scoring.middle_half(ranks)
    ends = [middle[0], middle[-1]]
    shown = sorted({*ranks[:: len(ranks) // _MOST_DOTS + 1], *ends, ranks[-1]})

    def dots(ranks: list[int], label: str, colour: int) -> Series:
        return Series("dots", list(ranks), [counted.ranked[rank - 1].value for rank in ranks], label, colour)

    span = [1.0, float(len(ranks))]
    series = [
        dots([rank for rank in shown if rank in middle], "runs that count", 0),
        dots([rank for rank in shown if rank not in middle], "left out", 7),
        Series("line", span, [counted.value] * 2, _value_label(counted), 1),
        Series("band", span, [measure.low] * 2, "its 95% interval", 1, top=[measure.high] * 2),
    ]
    return Chart(
        "Every run",
        "runs, worst to best",
        axis_label(counted.learning),
        series,
        threshold_marks(counted.learning, counted.max_points),
        caption="The worst and the best quarter are left out, so that luck counts for little.",
    )


def _value_label(counted: CountedRuns) -> str:
    return f"the value that counted: {counted.text(counted.value)}"


def threshold_marks(learning: Learning, max_points: float | None = None) -> list[Mark]:
    """A line at each threshold, with its value and what it earns: in points if `max_points` is given."""
    marks = []
    for threshold in learning.thresholds:
        if max_points is None:
            worth = {0.0: "no points", 1.0: "full marks"}.get(threshold.share, f"{threshold.share:.0%} of points")
        else:
            worth = f"{threshold.share * max_points:.3g} pts"
        value = number_text(threshold.value).replace("-", "−")  # a hyphen would look like the end of the line
        marks.append(Mark("y", threshold.value, f"{value}: {worth}"))
    return marks
