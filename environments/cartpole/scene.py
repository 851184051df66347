"""How the cart and its pole look."""

from environments.cartpole.physics import ANGLE_LIMIT, POSITION_LIMIT, Observation
from environments.scene import Circle, Line, Polygon, Scene, Shape, Text, box, placed

WIDTH = 860
HEIGHT = 440
_TRACK = 340
_HALF_TRACK = 350
_POLE = 210


def track(limit: float, marks: range) -> list[Shape]:
    """The ground, with a stop at either end and a scale in metres."""
    shapes: list[Shape] = [
        Polygon(box(0, _TRACK, WIDTH, HEIGHT), "#d5dee9"),
        Line([(0, _TRACK), (WIDTH, _TRACK)], 3, "#64748b"),
    ]
    for side in (-1, 1):
        x = WIDTH / 2 + side * (_HALF_TRACK + 52)
        shapes.append(Polygon(box(x - 6, _TRACK - 46, x + 6, _TRACK), "#c2413b"))
    for metres in marks:
        x = round(WIDTH / 2 + metres / limit * _HALF_TRACK, 1)
        shapes += [
            Line([(x, _TRACK), (x, _TRACK + 10)], 2, "#64748b"),
            Text((x, _TRACK + 28), f"{metres} m", 15, "#475569"),
        ]
    return shapes


def cart(along: float, angle: float, push: float, angle_limit: float) -> list[Shape]:
    """`along` runs from −1 at the left stop to 1 at the right one; `push` likewise, with 0 for no arrow."""
    x = WIDTH / 2 + along * _HALF_TRACK
    hinge = placed([(0, 0)], (x, _TRACK - 46))[0]
    edges = [placed([(0, -_POLE - 14)], hinge, side * angle_limit)[0] for side in (-1, 1)]
    shapes: list[Shape] = [
        Line([edges[0], hinge, edges[1]], 1.5, "#c3cedc"),
        Polygon(placed(box(-46, 0, 46, 32), hinge), "#27496d"),
        *(Circle(centre, 10, "#1e293b") for centre in placed([(-28, 35), (28, 35)], hinge)),
        Polygon(placed(box(-5, -_POLE, 5, 0), hinge, angle), "#c2413b" if abs(angle) > angle_limit else "#d98b2b"),
        Circle(hinge, 7, "#f8fafc"),
    ]
    if push:
        tail = 66 + 26 * abs(push)
        arrow = [(52, 16), (66, 5), (66, 12), (tail, 12), (tail, 20), (66, 20), (66, 27)]
        shapes.append(Polygon(placed([(-dx if push > 0 else dx, dy) for dx, dy in arrow], hinge), "#1f8a70"))
    return shapes


_BACKDROP = track(POSITION_LIMIT, range(-2, 3))


def picture(observation: Observation, action: int | None) -> Scene:
    push = 0 if action is None else 2 * action - 1
    shapes = cart(observation[0] / POSITION_LIMIT, observation[2], push, ANGLE_LIMIT)
    return Scene(WIDTH, HEIGHT, "#f1f5fa", _BACKDROP, shapes)
