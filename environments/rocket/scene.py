"""How the rocket looks. The view follows it; the stars and a small map show how it moves."""

from random import Random

from environments.rocket.physics import LEFT, MIDDLE, RIGHT, X_RANGE, Y_RANGE, Rocket
from environments.scene import Circle, Line, Point, Polygon, Scene, Shape, Text, box, placed

WIDTH, HEIGHT = 860, 480
_CENTRE = (WIDTH / 2, HEIGHT / 2 - 10)
_SCALE = 0.72
_MAP_LEFT = WIDTH - 166
_MAP_TOP = 16
_MAP_SCALE = 0.025
_STAR_SPEED = 0.5
_ARROW = 45
_STARS = [
    (random.uniform(0, WIDTH), random.uniform(0, HEIGHT), random.choice((1, 1.5, 2)))
    for random in map(Random, range(22))
]

_BODY: list[tuple[list[Point], str]] = [
    ([(-30, 10), (30, 10), (100, 62), (100, 78), (-100, 78), (-100, 62)], "#8494ad"),
    ([(0, -120), (20, -92), (32, -50), (32, 80), (-32, 80), (-32, -50), (-20, -92)], "#e8edf5"),
    ([(0, -120), (20, -92), (24, -78), (-24, -78), (-20, -92)], "#e0564f"),
]
_NOZZLES = {LEFT: -87, MIDDLE: 0, RIGHT: 87}


def _on_map(x: float, y: float) -> Point:
    return round(_MAP_LEFT + (x - X_RANGE[0]) * _MAP_SCALE, 1), round(_MAP_TOP + (y - Y_RANGE[0]) * _MAP_SCALE, 1)


_BACKDROP: list[Shape] = [
    Polygon(box(*_on_map(X_RANGE[0], Y_RANGE[0]), *_on_map(X_RANGE[1], Y_RANGE[1])), "#1b2a47"),
    Line([(_CENTRE[0], _CENTRE[1] - 170), (_CENTRE[0], _CENTRE[1] + 170)], 1, "#2a3a5c"),
    Text((WIDTH - 91, 112), "where it is", 12, "#8494ad"),
]


def picture(rocket: Rocket) -> Scene:
    x = rocket.x.value
    y = rocket.y.value
    angle, vx, vy = rocket.readings()

    def part(points: list[Point], colour: str, sideways: float = 0) -> Polygon:
        return Polygon(placed([(px + sideways, py) for px, py in points], _CENTRE, angle, _SCALE), colour)

    shapes: list[Shape] = [
        Circle((round((sx - x * _STAR_SPEED) % WIDTH), round((sy - y * _STAR_SPEED) % HEIGHT)), size, "#9fb4d9")
        for sx, sy, size in _STARS
    ]
    for engine, at in _NOZZLES.items():
        if rocket.pattern & engine:
            length = (185 if engine == MIDDLE else 160) + rocket.time * 7 % 16
            shapes += [
                part([(-19, 100), (19, 100), (0, length)], "#f58a2a", at),
                part([(-9, 100), (9, 100), (0, length - 30)], "#ffe9a3", at),
            ]
    shapes += [part(points, colour) for points, colour in _BODY]
    shapes += [
        part([(-18, 44 if at else 78), (18, 44 if at else 78), (24, 100), (-24, 100)], "#55647e", at)
        for at in _NOZZLES.values()
    ]
    tip = (round(_CENTRE[0] + _ARROW * vx, 1), round(_CENTRE[1] + _ARROW * vy, 1))
    shapes += [
        Circle(placed([(0, -42)], _CENTRE, angle, _SCALE)[0], 11, "#2f7fd6"),
        Line([_CENTRE, tip], 3, "#22b07d"),
        Circle(tip, 5, "#22b07d"),
        Circle(_on_map(x, y), 3, "#f2b84b"),
    ]
    return Scene(WIDTH, HEIGHT, "#0d1629", _BACKDROP, shapes)
