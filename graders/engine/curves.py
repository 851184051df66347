"""The charts that every learning check has."""

import numpy as np

from graders.config.settings import Learning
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
        held = held or any(run.stopped_early for run in runs)
    caption = "A run stops once its full marks are certain, and its curve is level from there." if held else ""
    return Chart(
        "Learning curve",
        learning.budget_unit,
        _axis(learning),
        series,
        threshold_marks(learning),
        caption=caption,
    )


def runs_chart(learning: Learning, runs: list[Run], measure: Measure) -> Chart:
    values = sorted((run.value for run in runs), reverse=not learning.higher_is_better)
    ends = [1.0, float(len(runs))]
    ranks = np.unique(np.linspace(1, len(runs), _MOST_DOTS).round().astype(int)).tolist()
    series = [
        Series("band", ends, [measure.low] * 2, "95% interval", 1, top=[measure.high] * 2),
        Series("dots", ranks, [values[rank - 1] for rank in ranks], "one run"),
    ]
    caption = (
        "Each run earns points by the thresholds. The score is the mean of the middle half, so luck counts for little."
    )
    return Chart(
        "Every run",
        "runs, worst to best",
        _axis(learning),
        series,
        threshold_marks(learning),
        caption=caption,
    )


def _axis(learning: Learning) -> str:
    return f"{learning.measure} ({learning.unit})"


def threshold_marks(learning: Learning) -> list[Mark]:
    ends = {0.0: "no points", 1.0: "full marks"}
    return [Mark("y", t.value, ends.get(t.share, f"{t.share:.0%} of points")) for t in learning.thresholds]
