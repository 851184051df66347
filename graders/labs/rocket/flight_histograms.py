"""Where a trained rocket spends its time, against its own bins."""

from collections.abc import Iterator
from random import Random

import numpy as np

from environments.rocket import flights
from environments.rocket.flights import Performance
from graders.author import Evidence, Note
from graders.author.tabular import StateSweep

from .designs import ANGLE, VX, VY
from .flying import Flying


def flight_histograms(run: Flying, survey: StateSweep, seen: np.ndarray, *, struggling: bool) -> Iterator[Evidence]:
    hovering = run.task == "hover"
    for axis in (ANGLE, VX, VY) if hovering else (ANGLE,):
        yield survey.histogram(axis, seen[:, axis], during="test flights", unit="ticks")
    sideways, vertical = (np.abs(seen[:, axis]).mean() for axis in (VX, VY))
    if struggling and hovering and max(sideways, vertical) > run.student.learning.full_marks:
        yield Note(
            "learning.drift-direction",
            f"After one training run, the rocket drifts at {sideways:.2f} sideways and {vertical:.2f} "
            "up or down. The charts of its test flights show that against your bins.",
        )


def performance_of(seen: np.ndarray) -> Performance:
    return Performance(float(np.abs(seen[:, ANGLE]).mean()), float(np.hypot(seen[:, VX], seen[:, VY]).mean()))


def typical_readings(seen: np.ndarray) -> tuple[float, ...]:
    """Each reading's mean size, on the side of 0 where it mostly is."""
    return tuple(np.copysign(np.abs(seen).mean(axis=0), seen.mean(axis=0)).tolist())


def final_readings(run: Flying) -> np.ndarray:
    """A row of angle, vx and vy for each measured tick of greedy flights with the final table."""
    starts = flights.random_starts(run.task, Random(0), flights.TEST_FLIGHTS)
    seen: list[tuple[float, float, float]] = []
    for start, (_, log) in zip(starts, map(run.fly, starts), strict=True):
        flights.replay(start, log, lambda rocket: seen.append(rocket.readings()))
    return np.array(seen).reshape(len(starts), flights.TEST_TICKS, -1)[:, -flights.MEASURED_TICKS :].reshape(-1, 3)
