"""Where a trained rocket spends its time, against its own bins."""

from collections.abc import Iterator
from random import Random

import numpy as np

from environments.rocket import flights
from graders.author import Evidence, Note
from graders.author.tabular import StateSweep

from .designs import ANGLE, VX, VY
from .flying import Flying


def flight_histograms(run: Flying, survey: StateSweep, *, struggling: bool) -> Iterator[Evidence]:
    seen, hovering = _readings(run), run.task == "hover"
    for axis in (ANGLE, VX, VY) if hovering else (ANGLE,):
        yield survey.histogram(axis, seen[:, axis], during="test flights", unit="ticks")
    sideways, vertical = (np.abs(seen[:, axis]).mean() for axis in (VX, VY))
    if struggling and hovering and max(sideways, vertical) > run.student.learning.full_marks:
        yield Note(
            "learning.drift-direction",
            f"With a typical run's last table, the rocket drifts at {sideways:.2f} sideways and {vertical:.2f} "
            "up or down. The charts of its test flights show that against your bins.",
        )


def _readings(run: Flying) -> np.ndarray:
    """Over the measured ticks of greedy flights with the final table."""
    starts = flights.random_starts(run.task, Random(0), flights.TEST_FLIGHTS)
    seen: list[tuple[float, float, float]] = []
    for start, (_, log) in zip(starts, map(run.fly, starts), strict=True):
        flights.replay(start, log, lambda rocket: seen.append(rocket.readings()))
    return np.array(seen).reshape(len(starts), flights.TEST_TICKS, -1)[:, -flights.MEASURED_TICKS :].reshape(-1, 3)
