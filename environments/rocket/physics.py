"""A rigid body fitted to recordings of the original course's rocket, in its units.

y points down. The angle is in radians within ±π: 0 is upright, and positive is clockwise.
"""

from collections.abc import Callable, Sequence
from math import cos, pi, sin
from typing import NamedTuple

LEFT, MIDDLE, RIGHT = 1, 2, 4  # an engine pattern is the sum of those that fire
ENGINES = {"left": LEFT, "middle": MIDDLE, "right": RIGHT}
# Wirings: the pattern that fires, for each one that is commanded.
STRAIGHT = (0, 1, 2, 3, 4, 5, 6, 7)
CROSSED = (0, 4, 2, 6, 1, 5, 3, 7)  # left and right are swapped
HOME = (215.5, -777.3)
X_RANGE, Y_RANGE = (-2800.0, 3200.0), (-2200.0, 1100.0)
_SKEW = 0.0175  # the thrust is not quite along the rocket's axis
_MINUS_PI = -pi  # worked out once, since every tick needs it


def _thrust(pattern: int) -> tuple[float, float, float]:
    """Along the axis, across it, and the torque."""
    left, middle, right = (bool(pattern & engine) for engine in ENGINES.values())
    force = 0.014286 * (left + right) + 0.018857 * middle
    return force * cos(_SKEW), force * sin(_SKEW), 1.418e-4 * left + 1.17e-6 * middle - 1.471e-4 * right


THRUSTS = tuple(map(_thrust, range(8)))


def move(
    ux: float, uy: float, angle: float, spin: float, sine: float, cosine: float, thrust: tuple[float, float, float]
) -> tuple[float, float, float, float, float, float, float, float]:
    """One tick. Gives the first six arguments as they are afterwards, and then the sensor's vx and vy.

    `ux` and `uy` are the velocity of the centre of mass, and `sine` and `cosine` are those of the angle.
    The twin compiles this function, so it may use only numbers and `math`.
    """
    along, across, torque = thrust
    ux = 0.998 * ux + along * sine + across * cosine
    uy = 0.998 * uy + 0.01 - along * cosine + across * sine
    spin = 0.99204 * spin + torque
    angle += spin
    if angle > pi or angle < _MINUS_PI:
        angle = (angle + pi) % (2 * pi) - pi
    sine = sin(angle)
    cosine = cos(angle)
    swing = 11.0 * spin  # the sensor sits 11 units above the centre of mass
    return ux, uy, angle, spin, sine, cosine, ux + swing * cosine, uy + swing * sine


def pattern_name(pattern: int) -> str:
    return " + ".join(name for name, engine in ENGINES.items() if pattern & engine) or "none"


class Start(NamedTuple):
    angle: float = -0.01207
    vx: float = 0.0
    vy: float = 0.0


class Sensor:
    __slots__ = ("value",)

    def __init__(self) -> None:
        self.value = 0.0

    def get_value(self) -> float:
        return self.value


class Engine:
    __slots__ = ("_bit", "_rocket")

    def __init__(self, rocket: "Rocket", bit: int) -> None:
        self._rocket, self._bit = rocket, bit

    def set_bursting(self, bursting: bool) -> None:
        """The engine stays as it is set until it is set again."""
        if bursting:
            self._rocket.pattern |= self._bit
        else:
            self._rocket.pattern &= ~self._bit

    def is_bursting(self) -> bool:
        return bool(self._rocket.pattern & self._bit)


class Rocket:
    def __init__(self) -> None:
        self.x, self.y, self.vx, self.vy, self.angle = (Sensor() for _ in range(5))
        self.left_engine = Engine(self, LEFT)
        self.middle_engine = Engine(self, MIDDLE)
        self.right_engine = Engine(self, RIGHT)
        self.time = 0
        self.launch(Start())

    def launch(self, start: Start) -> None:
        self.angle.value, self.vx.value, self.vy.value = start
        self.x.value, self.y.value = HOME
        self.pattern = 0  # as commanded; it takes effect one tick later
        self._motion = (*HOME, start.vx, start.vy, start.angle, 0.0, 0)

    def readings(self) -> tuple[float, float, float]:
        return self.angle.value, self.vx.value, self.vy.value

    def fly(self, tick: Callable[[int], object], ticks: int, wiring: Sequence[int] = STRAIGHT) -> None:
        """Each tick, let `tick(time)` read the sensors and set the engines, then move."""
        x, y, ux, uy, angle, spin, firing = self._motion
        x_sensor, y_sensor, vx_sensor, vy_sensor, angle_sensor = self.x, self.y, self.vx, self.vy, self.angle
        left, right = X_RANGE
        top, bottom = Y_RANGE
        thrust = THRUSTS[wiring[firing]]
        sine, cosine = sin(angle), cos(angle)
        time = self.time
        try:
            for time in range(self.time, self.time + ticks):
                tick(time)
                ux, uy, angle, spin, sine, cosine, vx, vy = move(ux, uy, angle, spin, sine, cosine, thrust)
                angle_sensor.value = angle
                vx_sensor.value = vx
                vy_sensor.value = vy
                x += vx
                y += vy
                if x < left or x > right or y < top or y > bottom:
                    x, y = HOME
                x_sensor.value = x
                y_sensor.value = y
                if firing != self.pattern:
                    firing = self.pattern
                    thrust = THRUSTS[wiring[firing]]
            time = self.time + ticks
        finally:  # the window carries on after an exception in `tick`
            self._motion, self.time = (x, y, ux, uy, angle, spin, firing), time
