"""Random tracks that can be finished."""

from collections.abc import Iterator
from random import Random

from environments.linecar.floors import Readings, RealFloor
from environments.linecar.line import CANVAS_HEIGHT, CANVAS_WIDTH, Line, random_controls
from environments.linecar.physics import FORWARD, LEFT, RIGHT, Drive, Skid, Track

_START_OFF = 7.5  # the middle sensor starts on the line
_FURTHEST_OFF = 15.0  # a bend alone never takes the line from under the guide's sensors
_MARGIN = 20.0  # from the canvas's edges, so that sensors which see the line are on the canvas
_MOST_STEPS = 150  # for the guide, so that a driver without a map has steps to spare
_SKID_STRETCHES = ((0.2, 0.45), (0.55, 0.8))  # as shares of the line's length


def guide(drive: Drive) -> int:
    """The scripted driver's action. It reads the map, which no agent can."""
    return FORWARD if abs(drive.offset) <= 4 else LEFT if drive.offset > 0 else RIGHT


def tracks(random: Random) -> Iterator[Track]:
    """The skids are what makes history matter: bends alone are followed as well without it."""
    while True:
        line = Line(random_controls(random))
        skids = (Skid(line.length * random.uniform(*stretch), random.choice((-1, 1))) for stretch in _SKID_STRETCHES)
        if _is_fair(track := Track(line, tuple(skids))):
            yield track


def set_down(track: Track, room: int | None = None) -> tuple[Drive, list[Readings] | None]:
    """A car at the start. `room` seeds a real floor, where the car takes a sweep before it drives."""
    if room is None:
        return Drive(track), None
    drive = Drive(track, RealFloor(track.line, Random(room)))
    return drive, drive.sweep()


def _is_fair(track: Track) -> bool:
    drive = Drive(track)
    driven = track.line.points[-8:20:-4]
    is_inside = all(p.real <= CANVAS_WIDTH - _MARGIN and _MARGIN <= p.imag <= CANVAS_HEIGHT - _MARGIN for p in driven)
    if not is_inside or abs(drive.offset) > _START_OFF:
        return False
    while not drive.over:
        action = guide(drive)
        is_driving = action == FORWARD and not drive.skids_next
        drive.step(action)
        if is_driving and abs(drive.offset) > _FURTHEST_OFF:
            return False
    return drive.completed and drive.steps <= _MOST_STEPS
