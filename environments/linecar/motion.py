"""How far the car moves: what was measured on the real one, and the lines through those measurements."""

from collections.abc import Callable, Sequence
from statistics import linear_regression
from typing import Any, NamedTuple

from environments.episodes import BadAnswer, as_number

# Published with Bodobolero's CarSimulator.
DURATIONS = (50, 100, 150, 200, 250, 300, 350, 400, 500)  # ms
DISTANCES = (8, 13, 37, 42, 65, 80, 95, 107, 135)  # mm forward
ANGLES = (5, 10, 16, 26, 34, 38, 44, 48, 68)  # degrees turned

FORWARD_MS = 150
TURN_MS = 50


class Motion(NamedTuple):
    """What one action does."""

    forward: float  # mm
    turn: float  # degrees


def fitted(fit: Callable[..., Any], durations: Sequence[float], measured: Sequence[float]) -> tuple[float, float]:
    answer = fit(list(durations), list(measured))
    try:
        slope, intercept = (as_number(value, "fit_line", finite=True) for value in answer)
    except (TypeError, ValueError):
        raise BadAnswer("fit_line", answer, "two finite numbers: the slope and the intercept") from None
    return slope, intercept


def twin(fit: Callable[..., Any]) -> Motion:
    """The motion that follows from the measurements, given a function that fits a line."""
    speed, lag = fitted(fit, DURATIONS, DISTANCES)
    spin, spin_lag = fitted(fit, DURATIONS, ANGLES)
    return Motion(speed * FORWARD_MS + lag, spin * TURN_MS + spin_lag)


TRUE_MOTION = twin(linear_regression)
