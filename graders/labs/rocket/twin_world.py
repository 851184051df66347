"""The rocket as the twin's loop sees it. Numba compiles these functions, and `move` with them."""

from math import cos, sin, sqrt
from typing import Any, NamedTuple

import numpy as np

from environments.rocket.flights import MEASURED_TICKS, START_ANGLES, START_SPEED, TEST_TICKS
from environments.rocket.physics import THRUSTS, move
from graders.author.twin import Floats, TwinWorld

_THRUSTS = np.array(THRUSTS)
# The columns of a task's data.
_START_ANGLE = 0
_MEASURES_DRIFT = 1


class _Situation(NamedTuple):
    """The position is left out, since it changes no reading that a twin may use."""

    motion: tuple[float, float, float, float, float, float, float, float]  # as `move` returns it
    firing: int  # the pattern that was commanded a tick ago


def data_of(task: str) -> Floats:
    return np.array([[START_ANGLES[task], task == "hover"]])


def _launched(angle: float, vx: float, vy: float) -> _Situation:
    return _Situation((vx, vy, angle, 0.0, sin(angle), cos(angle), vx, vy), 0)


def _start(random: Any, data: Floats) -> _Situation:
    angle = data[0, _START_ANGLE] * (2 * random.random() - 1)
    vx = START_SPEED * (2 * random.random() - 1)
    vy = START_SPEED * (2 * random.random() - 1)
    return _launched(angle, vx, vy)


def _start_at(start: Floats, data: Floats) -> _Situation:
    return _launched(start[0], start[1], start[2])


def _step(situation: _Situation, pattern: int, _: int, random: Any, data: Floats) -> tuple[_Situation, float, bool]:
    """In place of a reward, which students design themselves, it gives the task's measure."""
    ux, uy, angle, spin, sine, cosine, vx, vy = situation.motion
    firing = situation.firing
    thrust = _THRUSTS[firing, 0], _THRUSTS[firing, 1], _THRUSTS[firing, 2]
    moved = _Situation(move(ux, uy, angle, spin, sine, cosine, thrust), pattern)
    angle, vx, vy = _readings(moved, 0)
    measure = sqrt(vx * vx + vy * vy) if data[0, _MEASURES_DRIFT] else abs(angle)
    return moved, measure, False


def _readings(situation: _Situation, side: int) -> tuple[float, float, float]:
    _, _, angle, _, _, _, vx, vy = situation.motion
    return angle, vx, vy


def _score(situation: _Situation, measure: float, ticks: int) -> float:
    """Over a test flight, it adds up to the mean that `flights.replay` takes."""
    return measure / MEASURED_TICKS if TEST_TICKS - MEASURED_TICKS <= ticks < TEST_TICKS else 0.0


WORLD = TwinWorld(_start, _start_at, _step, _readings, score=_score, learns_from_last_step=False)
