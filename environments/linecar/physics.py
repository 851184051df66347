"""One drive of the car, in millimetres and degrees. Heading 0 is along +x, and clockwise is positive."""

import cmath
import math
from typing import NamedTuple

from environments.linecar.floors import CENTRED, CLEAN, Floor, Readings
from environments.linecar.line import CANVAS_HEIGHT, CANVAS_WIDTH, SPACING, Line
from environments.linecar.motion import TRUE_MOTION, Motion

ACTIONS = ("forward", "left", "right")
FORWARD, LEFT, RIGHT = range(3)
MAX_STEPS = 200
CAR_LENGTH, CAR_WIDTH = 240, 150
SENSOR_SIZE = 5.0
SENSORS = (97.5 - 12.5j, 97.5 + 0j, 97.5 + 12.5j)  # ahead of the centre, plus i times the distance to the right

# The line counts as covered up to where the middle sensor has come this close to it, skipping no more than this.
CORRIDOR, LONGEST_SKIP = 45.0, 120.0
_FINISH = 35.0  # before the line's end, which is on the canvas's edge
_SKID = (12.5, 27.0)  # how far a skid's two steps swing the sensors: one outer sensor on the line, then none
_SWEEP = (0, -1, -2, -3, -4, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 4, 3, 2, 1)  # in turns from the start's heading
FINISH_MARK = 75.0  # the end of the line is as wide as the corridor for this long, so a car can see the end coming
_RADIAN = math.pi / 180


class Pose(NamedTuple):
    """Of the car's centre."""

    x: float
    y: float
    heading: float


class Skid(NamedTuple):
    """A slippery spot. The first time over it, the car spins for two steps, whatever its motors do."""

    along: float
    side: int  # 1 spins it to the right, −1 to the left


class Track(NamedTuple):
    line: Line
    skids: tuple[Skid, ...] = ()


class Move(NamedTuple):
    """One step, as a reward sees it."""

    action: int
    readings: Readings  # after the step
    before: Pose
    pose: Pose
    completed: bool  # it reached the far end, having covered the line in order
    left_canvas: bool  # it ended without that


class Drive:
    def __init__(self, track: Track, floor: Floor = CLEAN, motion: Motion = TRUE_MOTION) -> None:
        self.track, self.floor, line = track, floor, track.line
        self._line = line
        self._skidding = [(skid.along, skid.side * offset) for skid in track.skids for offset in _SKID][::-1]
        self._effects = ((motion.forward, 0.0), (0.0, -motion.turn), (0.0, motion.turn))
        self.pose = Pose(line.points[0].real, line.points[0].imag, -math.degrees(cmath.phase(line.frames[0])))
        self.steps, self.covered = 0, 0.0
        self.completed = self.terminated = False
        self._arrive()

    @property
    def over(self) -> bool:
        return self.terminated or self.steps >= MAX_STEPS

    @property
    def skids_next(self) -> bool:
        return bool(self._skidding) and self.covered >= self._skidding[-1][0]

    def step(self, action: int) -> None:
        if self.skids_next:
            distance, angle = 0.0, (self._skidding.pop()[1] - self.offset) / SENSORS[1].real / _RADIAN
        else:
            distance, angle = self.floor.slipped(*self._effects[action])
        x, y, heading = self.pose
        self.pose = Pose(x + distance * self._facing.real, y + distance * self._facing.imag, heading + angle)
        self.steps += 1
        self._arrive()

    def move(self, action: int) -> Move:
        before = self.pose
        self.step(action)
        return Move(action, self.readings, before, self.pose, self.completed, self.terminated and not self.completed)

    def sweep(self) -> list[Readings]:
        """The readings from turning to either side and back. It takes no steps, and leaves the car as it was."""
        x, y, heading = self.pose
        facings = (cmath.rect(1, (heading + turns * TRUE_MOTION.turn) * _RADIAN) for turns in _SWEEP)
        return [self._sense(complex(x, y), facing)[0] for facing in facings]

    def _arrive(self) -> None:
        x, y, heading = self.pose
        self._facing = cmath.rect(1, heading * _RADIAN)
        # `offset` is how far the middle sensor is to the right of the line, and `along` how far down the line.
        self.readings, nose, self.along, self.offset = self._sense(complex(x, y), self._facing)
        if abs(self.offset) <= CORRIDOR and self.covered < self.along <= self.covered + LONGEST_SKIP:
            self.covered = self.along
            self.completed = self.covered >= self._line.length - _FINISH
        self.terminated = self.completed or not (0 <= nose.real <= CANVAS_WIDTH and 0 <= nose.imag <= CANVAS_HEIGHT)

    def _sense(self, centre: complex, facing: complex) -> tuple[Readings, complex, float, float]:
        line = self._line
        nose = centre + SENSORS[1] * facing
        index = line.nearest(nose)
        along = index * SPACING
        local = (nose - line.points[index]) * line.frames[index]
        if along >= line.length - FINISH_MARK and abs(local.imag) < CORRIDOR and abs(local.real) < CORRIDOR:
            return self.floor.read(nose, 1.0, 1.0, 1.0), nose, along, local.imag
        if abs(local) > CORRIDOR:
            return self.floor.read(nose, 0.0, 0.0, 0.0), nose, along, math.copysign(abs(local), local.imag)
        return self._read_near_line(centre, facing, nose, index), nose, along, local.imag

    def _read_near_line(self, centre: complex, facing: complex, nose: complex, index: int) -> Readings:
        """`index` is that of the line's nearest point."""
        points = self._line.points
        frames = self._line.frames
        half = self.floor.width(index * SPACING) / 2
        turned = facing * frames[index]
        last = len(points) - 1
        wide, narrow = abs(turned.real) * SENSOR_SIZE, abs(turned.imag) * SENSOR_SIZE
        if narrow > wide:
            wide, narrow = narrow, wide
        shares, shift = [], round(SENSORS[2].imag * turned.imag / SPACING)
        for sensor, near in zip(SENSORS, (index + shift, index, index - shift), strict=True):
            near = 0 if near < 0 else last if near > last else near
            across = ((centre + sensor * facing - points[near]) * frames[near]).imag
            shares.append(_share_within(half - abs(across), wide, narrow))
        return self.floor.read(nose, *shares)


class BlindDrive(Drive):
    """For a driver who goes by the map. Its readings mean nothing, which saves a quarter of the time."""

    def _read_near_line(self, centre: complex, facing: complex, nose: complex, index: int) -> Readings:
        return CENTRED


def _share_within(depth: float, wide: float, narrow: float) -> float:
    """How much of a square is inside a straight edge, with its centre `depth` inside.

    `wide` and `narrow` are the lengths of its two sides, as measured across that edge.
    """
    corner = (wide + narrow) / 2 - abs(depth)
    if corner <= 0:
        return 1.0 if depth > 0 else 0.0
    if corner >= narrow:
        return 0.5 + depth / wide
    triangle = corner * corner / (2 * wide * narrow)
    return 1 - triangle if depth > 0 else triangle
