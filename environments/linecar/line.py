"""The line on the floor. A place is a complex number, x + iy in millimetres, with y pointing down."""

import math
from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray

CANVAS_WIDTH, CANVAS_HEIGHT = 1500, 1200
LINE_WIDTH = 15.0
SPACING = 5.0  # between the points that stand for the curve
_SAMPLES = 256


class Line:
    """A Bézier curve, as points at even distances along it."""

    def __init__(self, controls: list[complex]) -> None:
        curve = _bernstein(len(controls)) @ np.array(controls)
        along = np.concatenate([[0], np.abs(np.diff(curve)).cumsum()])
        self.controls = controls
        self.length = float(along[-1])
        self._array: NDArray[np.complex128] = np.interp(np.arange(0, self.length, SPACING), along, curve)
        tangents = np.gradient(self._array)
        self.points: list[complex] = self._array.tolist()
        # Multiplying by one of these gives the distance along the line, plus i times the distance to its right.
        self.frames: list[complex] = (tangents.conj() / np.abs(tangents)).tolist()

    def nearest(self, place: complex) -> int:
        return int(np.abs(self._array - place).argmin())


def random_controls(random: Random) -> list[complex]:
    """Both ends, and 1 to 6 control points between them with x ascending."""
    inner = sorted(random.uniform(0, CANVAS_WIDTH) for _ in range(random.randint(1, 6)))
    return [complex(x, random.uniform(0, CANVAS_HEIGHT)) for x in (0, *inner, CANVAS_WIDTH)]


@cache
def _bernstein(count: int) -> NDArray[np.complex128]:
    t = np.linspace(0, 1, _SAMPLES)
    degree = count - 1
    weights = [math.comb(degree, k) * t**k * (1 - t) ** (degree - k) for k in range(count)]
    return np.array(weights, dtype=complex).T
