"""How the floor, the car and its sensors look."""

import cmath
import math
from collections.abc import Iterable, Sequence

from environments.linecar.floors import LARGEST_READING
from environments.linecar.line import CANVAS_HEIGHT, CANVAS_WIDTH, SPACING
from environments.linecar.physics import (
    ACTIONS,
    CAR_LENGTH,
    CAR_WIDTH,
    CORRIDOR,
    FINISH_MARK,
    SENSOR_SIZE,
    SENSORS,
    Drive,
    Pose,
)
from environments.scene import Circle, Line, Point, Polygon, Scene, Shape, Text, box, placed

WIDTH, HEIGHT = 860, 480
_SCALE = 0.38
_CORNER = 48 + 12j
_PANEL = 746  # the middle of the close-up
_ZOOM = 2.0  # the close-up's pixels to the millimetre
_VIEW = (48, 36)  # half of the close-up's width and height, in millimetres
_SURROUND = "#dde4ee"
_INK = "#334155"
_TAPE = "#1e2430"
_SENSOR = "#e8590c"
_CAR = "#2563b8"
_SHADOW = "#cfc9bb"
_GLARE = "#fffbd6"
_SKID = "#a5d8f3"
_TRAIL = "#f2a93b"
_LEGEND_HEIGHT = 26
_HALF_LENGTH = CAR_LENGTH / 2
_HALF_WIDTH = CAR_WIDTH / 2


def floor_plan(drive: Drive, trail: Sequence[Pose] = ()) -> list[Shape]:
    """What stays put during a drive. `trail` is drawn as the path of the car's centre."""
    line = drive.track.line
    floor = drive.floor
    shapes: list[Shape] = [Polygon(box(*_at(0j), *_at(complex(CANVAS_WIDTH, CANVAS_HEIGHT))), _paper(drive))]
    for patches, colour in ((floor.shadows, _SHADOW), (floor.glares, _GLARE)):
        shapes += [Polygon(_disc(centre, 0.8 * radius), colour) for centre, radius, _ in patches]
    shapes += [Circle(_at(line.points[round(skid.along / SPACING)]), 15, _SKID) for skid in drive.track.skids]
    last = len(line.points) - 1
    for outline in (_outline(drive, [*range(0, last, 4), last]), _finish_mark(drive)):
        shapes.append(Polygon([_at(place) for place in outline], _TAPE))
    if len(path := list(dict.fromkeys(_at(complex(pose.x, pose.y)) for pose in trail))) > 1:
        shapes.append(Line(path, 1.5, _TRAIL))
    return shapes


def picture(drive: Drive, action: int | None, plan: list[Shape] | None = None) -> Scene:
    at = _at(complex(drive.pose.x, drive.pose.y))
    angle = math.radians(drive.pose.heading)
    body = placed(box(-_HALF_LENGTH, -_HALF_WIDTH, _HALF_LENGTH, _HALF_WIDTH), at, angle, _SCALE)
    wheels = (box(-36, side * (_HALF_WIDTH - 8), 36, side * (_HALF_WIDTH + 12)) for side in (-1, 1))
    shapes: list[Shape] = [
        Line([*body, body[0]], 2, _CAR),  # an outline, since a solid body would hide the line
        *(Polygon(placed(wheel, at, angle, _SCALE), _CAR) for wheel in wheels),
        Polygon(placed(box(92, -17, 103, 17), at, angle, _SCALE), _SENSOR),
        Text((_PANEL, 30), f"step {drive.steps}" + ("" if action is None else f" · {ACTIONS[action]}"), 17, _INK),
        *close_up(drive, _PANEL, 130),
        Text((_PANEL, 440), progress(drive), 15, _INK),
    ]
    return Scene(WIDTH, HEIGHT, _SURROUND, plan or floor_plan(drive), shapes)


def with_legend(scene: Scene) -> Scene:
    """A `picture`, with a strip below it that says what its colours and its percentage mean."""
    y = scene.height + 7
    scene.height += _LEGEND_HEIGHT
    for x, width, colour, name in (
        (58, 88, _SKID, "slippery spot"),
        (186, 54, _SHADOW, "shadow"),
        (280, 38, _GLARE, "glare"),
    ):
        scene.shapes += [
            Circle((x, y), 9, _INK),
            Circle((x, y), 8, colour),
            Text((x + 14 + width / 2, y), name, 13, _INK),
        ]
    scene.shapes += [
        Line([(350, y), (370, y)], 2, _TRAIL),
        Text((422, y), "the car’s path", 13, _INK),
        Text((676, y), "covered: how much of the line it has followed", 13, _INK),
    ]
    return scene


def side_by_side(drives: Sequence[tuple[Drive, str]]) -> Scene:
    """Each car's close-up, under a heading."""
    shapes: list[Shape] = []
    for index, (drive, heading) in enumerate(drives):
        x = WIDTH * (index + 1) / (len(drives) + 1)
        shapes += [Text((round(x), 26), heading, 17, _INK), *close_up(drive, round(x), 122)]
    return Scene(WIDTH, 400, _SURROUND, [], shapes)


def progress(drive: Drive) -> str:
    if drive.completed:
        return "completed"
    covered = f"{drive.covered / drive.track.line.length:.0%} covered"
    return f"off the canvas, {covered}" if drive.terminated else f"out of steps, {covered}" if drive.over else covered


def close_up(drive: Drive, x: float, y: float) -> list[Shape]:
    """The floor under the sensors, with the car pointing up, and a bar for each reading below it."""
    across, ahead = _VIEW
    facing = cmath.rect(1, math.radians(drive.pose.heading))
    nose = complex(drive.pose.x, drive.pose.y) + SENSORS[1] * facing
    index = round(drive.along / SPACING)
    shapes: list[Shape] = [Polygon(placed(box(-across, -ahead, across, ahead), (x, y), 0, _ZOOM), _paper(drive))]
    near = range(max(index - 14, 0), min(index + 15, len(drive.track.line.points)), 2)
    for outline in (_outline(drive, near), _finish_mark(drive)):
        seen = [(place - nose) / facing for place in outline]
        if any(abs(place.imag) < across and abs(place.real) < ahead for place in seen):
            clamped = [(min(max(p.imag, -across), across), min(max(-p.real, -ahead), ahead)) for p in seen]
            shapes.append(Polygon(placed(clamped, (x, y), 0, _ZOOM), _TAPE))
    half = SENSOR_SIZE / 2
    base = y + 226
    tallest = 130
    for column, (sensor, reading) in enumerate(zip(SENSORS, drive.readings, strict=True), -1):
        middle = x + 62 * column
        top = round(base - tallest * reading / LARGEST_READING)
        shapes += [
            Polygon(placed(box(sensor.imag - half, -half, sensor.imag + half, half), (x, y), 0, _ZOOM), _SENSOR),
            Polygon(box(middle - 20, base - tallest, middle + 20, base), "#c5cfdd"),
            Polygon(box(middle - 20, top, middle + 20, base), _SENSOR),
            Text((middle, base + 18), f"{reading:.0f}", 16, _INK),
        ]
    return shapes


def _outline(drive: Drive, indices: Iterable[int]) -> list[complex]:
    line = drive.track.line
    ribs = [(line.points[i], 0.5j * drive.floor.width(i * SPACING) / line.frames[i]) for i in indices]
    return [point + rib for point, rib in ribs] + [point - rib for point, rib in reversed(ribs)]


def _finish_mark(drive: Drive) -> list[complex]:
    """With points all round it, as the close-up's way of cropping needs."""
    line = drive.track.line
    first = math.ceil((line.length - FINISH_MARK) / SPACING)
    ribs = [(line.points[i], CORRIDOR * 1j / line.frames[i]) for i in range(first, len(line.points))]
    shares = [step / 4 for step in range(-3, 4)]
    return [
        *(ribs[0][0] + share * ribs[0][1] for share in shares),
        *(point + rib for point, rib in ribs),
        *(ribs[-1][0] - share * ribs[-1][1] for share in shares),
        *(point - rib for point, rib in reversed(ribs)),
    ]


def _disc(centre: complex, radius: float) -> list[Point]:
    """Cropped to the canvas."""
    rim = (centre + cmath.rect(radius, math.tau * n / 32) for n in range(32))
    return [_at(complex(min(max(p.real, 0), CANVAS_WIDTH), min(max(p.imag, 0), CANVAS_HEIGHT))) for p in rim]


def _paper(drive: Drive) -> str:
    return "#e9e3d5" if drive.floor.shadows else "#ffffff"


def _at(place: complex) -> Point:
    pixel = _CORNER + place * _SCALE
    return round(pixel.real, 1), round(pixel.imag, 1)
