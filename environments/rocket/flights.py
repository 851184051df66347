"""How a controller is trained and measured. The grader, `train` and `play` all go by this."""

import copy
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import hypot, nan, pi
from random import Random
from typing import Any, NamedTuple

from environments.rocket.physics import STRAIGHT, Rocket, Start

START_ANGLES = {"angle": pi, "hover": 0.5}  # within ± this, for each task
START_SPEED = 1.0  # likewise, for vx and for vy
TRAINING_TICKS = 2000
CHECKPOINTS = 10
COUNTED_CHECKPOINTS = 5  # a run's value is the mean of this many, the last ones
TEST_FLIGHTS, TEST_TICKS, MEASURED_TICKS = 4, 3000, 2000


class Performance(NamedTuple):
    tilt: float  # the mean of the absolute angle
    drift: float  # the mean speed


def random_starts(task: str, random: Random, count: int = 1) -> list[Start]:
    """Each is uniform over the task's range. Together they spread evenly over it, which takes luck out of a test."""
    columns = [
        [limit * (2 * (slot + random.random()) / count - 1) for slot in random.sample(range(count), count)]
        for limit in (START_ANGLES[task], START_SPEED, START_SPEED)
    ]
    return [Start(*values) for values in zip(*columns, strict=True)]


def forget_last_decision(controller: Any) -> None:
    """So that a jump to a new start is not learnt as the effect of an action."""
    if hasattr(controller, "begin_flight"):
        controller.begin_flight()


def explore_chance(controller: Any) -> float:
    """NaN if it is not a number."""
    if not getattr(controller, "explore", True):
        return 0.0
    chance = getattr(controller, "explore_chance", nan)
    return float(chance) if hasattr(chance, "__float__") else nan


def launch(rocket: Rocket, controller: Any, start: Start) -> None:
    rocket.launch(start)
    forget_last_decision(controller)


@contextmanager
def frozen(controller: Any) -> Iterator[None]:
    """Greedy, and learning nothing. Afterwards the controller is as it was."""
    own = vars(controller)
    before = dict(own)
    own.update({name: copy.copy(own[name]) for name in ("q_table", "n_table") if name in own})
    own.update(explore=False, explore_chance=0.0, update=lambda *arguments, **keywords: None)
    try:
        yield
    finally:
        own.clear()
        own.update(before)


def recorded_flight(rocket: Rocket, controller: Any, start: Start, wiring: Sequence[int] = STRAIGHT) -> bytes:
    """The commanded engine pattern after each tick of a test flight."""
    log, tick, time = bytearray(), controller.tick, rocket.time

    def record(now: int) -> None:
        tick(now)
        log.append(rocket.pattern)

    with frozen(controller):
        launch(rocket, controller, start)
        rocket.fly(record, TEST_TICKS, wiring)
    rocket.time = time
    return bytes(log)


def replay(start: Start, log: bytes, watch: Callable[[Rocket], object] | None = None) -> tuple[Performance, Rocket]:
    """What a log of engine patterns really does, measured over its last ticks, and the rocket at its end."""
    rocket, settling, sums = Rocket(), len(log) - MEASURED_TICKS, [0.0, 0.0]
    angle, vx, vy = rocket.angle, rocket.vx, rocket.vy

    def command(time: int) -> None:
        rocket.pattern = log[time]
        if time >= settling:
            sums[0] += abs(angle.value)
            sums[1] += hypot(vx.value, vy.value)
        if watch:
            rocket.time = time
            watch(rocket)

    rocket.launch(start)
    rocket.fly(command, len(log))
    return Performance(sums[0] / MEASURED_TICKS, sums[1] / MEASURED_TICKS), rocket
