"""What lies between the line and the readings, and between the motors and the motion."""

import math
from random import Random
from typing import NamedTuple

from environments.linecar.line import LINE_WIDTH, Line

Readings = tuple[float, float, float]  # left, middle, right

FLOOR_READING = 30.0
LINE_READING = 900.0
LARGEST_READING = 1023.0
CENTRED = (FLOOR_READING, LINE_READING, FLOOR_READING)
CONTRAST = LINE_READING - FLOOR_READING


class Patch(NamedTuple):
    """A round patch of shadow or glare, strongest at its centre."""

    centre: complex
    radius: float
    strength: float


class Floor:
    """The clean floor: a line of even width, even light, exact sensors, and wheels that grip."""

    shadows: tuple[Patch, ...] = ()
    glares: tuple[Patch, ...] = ()

    def width(self, along: float) -> float:
        return LINE_WIDTH

    def read(self, place: complex, left: float, middle: float, right: float) -> Readings:
        """The readings, given the fraction of each sensor that is over the line."""
        return FLOOR_READING + CONTRAST * left, FLOOR_READING + CONTRAST * middle, FLOOR_READING + CONTRAST * right

    def slipped(self, distance: float, angle: float) -> tuple[float, float]:
        return distance, angle


CLEAN = Floor()


class RealFloor(Floor):
    """One room on one day."""

    NOISE = 0.07  # as a share of the contrast

    def __init__(self, line: Line, random: Random) -> None:
        self._gauss = random.gauss
        uniform = random.uniform
        self._contrast = CONTRAST * uniform(0.25, 0.6)
        self._level = uniform(FLOOR_READING, LARGEST_READING - 1.3 * self._contrast)
        self._wave = math.tau / uniform(250, 600)
        self._phase = uniform(0, math.tau)
        away_from_start = line.points[len(line.points) // 5 :]
        self.shadows, self.glares = (
            tuple(Patch(random.choice(away_from_start), uniform(80, 160), uniform(low, high)) for _ in range(2))
            for low, high in ((0.3, 0.45), (0.25, 0.45))
        )

    def width(self, along: float) -> float:
        return LINE_WIDTH + 3 * math.sin(self._wave * along + self._phase)

    def read(self, place: complex, left: float, middle: float, right: float) -> Readings:
        """A shadow makes the floor look more like the line, and glare makes the line look more like the floor."""
        floor = _strength(self.shadows, place)
        line = 1 - _strength(self.glares, place)
        level = self._level + self._contrast * floor
        contrast = self._contrast * (line - floor)
        gauss = self._gauss
        noise = self._contrast * self.NOISE
        left, middle, right = [
            min(max(gauss(level + contrast * share, noise), 0.0), LARGEST_READING) for share in (left, middle, right)
        ]
        return left, middle, right

    def slipped(self, distance: float, angle: float) -> tuple[float, float]:
        gauss = self._gauss
        return (distance * gauss(0.95, 0.05), gauss(0, 1)) if distance else (0.0, angle * gauss(1, 0.15))


def _strength(patches: tuple[Patch, ...], place: complex) -> float:
    strongest = 0.0
    for centre, radius, strength in patches:
        if (distance := abs(place - centre)) < radius:
            strongest = max(strongest, strength * (1 - (distance / radius) ** 2))
    return strongest
