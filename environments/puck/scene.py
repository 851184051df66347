"""How the rink and the puck look."""

from environments.puck.physics import DIRECTIONS, HOLE_RADIUS, Observation
from environments.scene import Circle, Line, Point, Polygon, Scene, Shape, box

_WIDTH = 860
_HEIGHT = 440
_SCALE = 190  # pixels from the middle to the edge


def _pixel(x: float, y: float) -> Point:
    return round(_WIDTH / 2 + _SCALE * x, 1), round(_HEIGHT / 2 - _SCALE * y, 1)


_BACKDROP: list[Shape] = [
    Polygon(box(*_pixel(-1.03, 1.03), *_pixel(1.03, -1.03)), "#c2413b"),
    Polygon(box(*_pixel(-1, 1), *_pixel(1, -1)), "#e3eef9"),
    Circle(_pixel(0, 0), _SCALE * HOLE_RADIUS, "#27496d"),
]


def picture(observation: Observation, action: int | None) -> Scene:
    x, y, _, _ = observation
    shapes: list[Shape] = []
    if action is not None:
        along_x, along_y = DIRECTIONS[action]
        shapes.append(Line([_pixel(x - 0.16 * along_x, y - 0.16 * along_y), _pixel(x, y)], 5, "#1f8a70"))
    shapes.append(Circle(_pixel(x, y), 10, "#d98b2b"))
    return Scene(_WIDTH, _HEIGHT, "#f1f5fa", _BACKDROP, shapes)
