"""What a student is told about a learning check's points, for any thresholds and any runs."""

import re

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from graders.config.settings import Learning, Runs, Threshold
from graders.engine.counted_runs import CountedRuns
from graders.engine.curves import runs_chart, scored_curve
from graders.engine.experiment import Run
from graders.engine.scoring import interquartile_mean
from reports.model import Measure


def learning_with(values, shares=(0, 0.5, 1)):
    thresholds = [Threshold(value, share) for value, share in zip(values, shares, strict=True)]
    return Learning("score", "per cent", 100, "steps", thresholds, Runs())


def told(learning, runs, last_tests=1):
    counted = CountedRuns(learning, 40, runs, last_tests)
    points = round(interquartile_mean([40 * learning.share(run.value) for run in runs]), 1)
    measure = Measure(counted.value, counted.value, counted.value, len(runs), 0, 40, at_least=False, settled=True)
    return counted, measure, points


def test_a_mean_above_full_marks_that_loses_points_is_explained():
    runs = [Run(value) for value in (40, 60, 83.5, 100, 100, 100, 100, 100)]
    counted, measure, points = told(learning_with((50, 75, 92)), runs)
    assert counted.summary(measure, points) == (
        "Your score is 95.9 per cent. That is the mean of the 4 runs that count, the middle half of 8 training runs. "
        "Full marks are at 92. Each run earns points of its own. "
        "1 of the 4 missed full marks, with 83.5, for 30 points, so you get 37.5 of 40."
    )


def test_where_lower_is_better_the_text_says_so():
    counted, measure, points = told(learning_with((1200, 300, 150)), [Run(1500)] * 4)
    summary = counted.summary(measure, points)
    assert "is 1500 per cent" in summary
    assert "Full marks are at 150 or less. Points start below 1200" in summary


@given(
    thresholds=st.lists(st.integers(-2000, 2000), min_size=3, max_size=3, unique=True),
    lower_is_better=st.booleans(),
    scale=st.sampled_from([1, 0.001, 1000]),
    offsets=st.lists(st.tuples(st.integers(0, 2), st.sampled_from([0, 1e-4, -1e-4, 3, -3, 900, -900])), min_size=8),
)
def test_the_summary_the_table_and_the_charts_agree(thresholds, lower_is_better, scale, offsets):
    levels = [float(f"{value * scale:.9g}") for value in sorted(thresholds, reverse=lower_is_better)]
    learning = learning_with(levels)
    values = [levels[which] + offset * scale for which, offset in offsets[: len(offsets) // 4 * 4]]
    counted, measure, points = told(learning, [Run(value, [(0, 0), (100, value)]) for value in values])

    *rows, total = counted.table(points).rows
    assert sum(int(row[2]) for row in rows) == int(total[2]) == len(values) // 2
    earned = sum(int(row[2]) * float(row[3]) for row in rows if row[2] != "0")
    assert earned / int(total[2]) == approx(points, abs=0.11)

    summary = counted.summary(measure, points)
    assert ("got there" in summary) == (rows[0][2] == total[2])
    if missed := re.search(r"missed full marks, with (.+?), for", summary):
        assert not any(learning.reaches(float(text), learning.full_marks) for text in missed[1].split(" to "))

    assert scored_curve(counted).series[-1].y == [approx(interquartile_mean(values))]
    dots = runs_chart(counted, measure).series[0].y
    assert sum(dots) / len(dots) == approx(interquartile_mean(values))


def test_the_curve_says_where_the_value_comes_from():
    def caption(run, last_tests=1):
        return scored_curve(told(learning_with((30, 100, 195)), [run] * 4, last_tests)[0]).caption

    curve = [(10, 20), (20, 22), (30, 24)]
    assert "that of its last test" in caption(Run(24, curve))
    assert "the mean of its last 2 tests" in caption(Run(23, curve), last_tests=2)
    assert "comes from a greedy test." in caption(Run(196, curve, measured_by="a greedy test"))
    assert "measured apart from the curve" in caption(Run(196, curve))
