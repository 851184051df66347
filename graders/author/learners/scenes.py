"""Pictures of Gymnasium's own small worlds, as shapes that a page can replay."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from environments.scene import Circle, Line, Point, Polygon, Scene, Shape, Text, box, placed

_WIDTH = 640
_HEIGHT = 360
_MIDDLE = (_WIDTH / 2, _HEIGHT / 2)
_PAPER = "#f1f5fa"
_GROUND = "#64748b"
_BODY = "#27496d"
_POLE = "#d98b2b"
_GOAL = "#1f8a70"
_DANGER = "#c2413b"


def _cart_pole(env: Any, action: Any) -> Scene:
    position, _, angle, _ = map(float, env.state)
    track = 290
    reach = 270
    hinge = placed([(position / env.x_threshold * reach, 0)], (_MIDDLE[0], track - 26))[0]
    stops = [_MIDDLE[0] + side * (reach + 38) for side in (-1, 1)]
    backdrop: list[Shape] = [Line([(0, track), (_WIDTH, track)], 3, _GROUND)]
    backdrop += [Polygon(box(x - 4, track - 36, x + 4, track), _DANGER) for x in stops]
    cart = Polygon(placed(box(-34, 0, 34, 24), hinge), _BODY)
    return _scene(backdrop, [cart, _rod(hinge, angle, 170), Circle(hinge, 5, _PAPER)])


def _pendulum(env: Any, action: Any) -> Scene:
    angle = -float(env.state[0])  # Gymnasium's is anticlockwise, from upright
    upright = Line([_MIDDLE, (_MIDDLE[0], 20)], 1.5, "#c3cedc")
    bob = Circle(placed([(0, -140)], _MIDDLE, angle)[0], 14, _POLE)
    return _scene([upright], [_rod(_MIDDLE, angle, 140), bob, Circle(_MIDDLE, 7, _BODY)])


def _acrobot(env: Any, action: Any) -> Scene:
    link = 80
    upper = math.pi - float(env.state[0])  # Gymnasium's is anticlockwise, from hanging down
    lower = upper - float(env.state[1])
    elbow = placed([(0, -link)], _MIDDLE, upper)[0]
    goal = Line([(0, _MIDDLE[1] - link), (_WIDTH, _MIDDLE[1] - link)], 2, _GOAL)
    joints = [Circle(centre, 7, _BODY) for centre in (_MIDDLE, elbow)]
    return _scene([goal], [_rod(_MIDDLE, upper, link), _rod(elbow, lower, link), *joints])


def _mountain_car(env: Any, action: Any) -> Scene:
    scale = _WIDTH / (env.max_position - env.min_position)
    rise = 130

    def on_the_hill(position: float) -> Point:
        return round((position - env.min_position) * scale, 1), round(200 - rise * math.sin(3 * position), 1)

    hill = Line([on_the_hill(float(x)) for x in np.linspace(env.min_position, env.max_position, 60)], 3, _GROUND)
    flag = Polygon(placed([(0, 0), (0, -48), (24, -39), (3, -30), (3, 0)], on_the_hill(env.goal_position)), _GOAL)
    position = float(env.state[0])
    slope = -math.atan(3 * rise * math.cos(3 * position) / scale)
    at = on_the_hill(position)
    wheels = [Circle(centre, 6, "#1e293b") for centre in placed([(-12, -6), (12, -6)], at, slope)]
    return _scene([hill, flag], [Polygon(placed(box(-20, -24, 20, -8), at, slope), _POLE), *wheels])


def _frozen_lake(env: Any, action: Any) -> Scene:
    return _grid([[letter.decode() for letter in row] for row in env.desc.tolist()], int(env.s))


def _cliff_walking(env: Any, action: Any) -> Scene:
    height, width = env.shape
    return _grid([["F"] * width] * (height - 1) + [["S", *["H"] * (width - 2), "G"]], int(env.s))


def _grid(rows: list[list[str]], cell: int) -> Scene:
    """S is the start, G the goal and H a hole."""
    width = len(rows[0])
    size = min((_WIDTH - 20) // width, (_HEIGHT - 20) // len(rows))

    def centre(row: int, column: int) -> Point:
        return _MIDDLE[0] + (column - (width - 1) / 2) * size, _MIDDLE[1] + (row - (len(rows) - 1) / 2) * size

    half = size / 2 - 1
    backdrop: list[Shape] = []
    for row, letters in enumerate(rows):
        for column, letter in enumerate(letters):
            colour = {"H": _DANGER, "G": _GOAL}.get(letter, "#d5dee9")
            backdrop.append(Polygon(placed(box(-half, -half, half, half), centre(row, column)), colour))
            if letter in "SG":
                backdrop.append(Text(centre(row, column), letter, size / 2.5, "#1e293b"))
    return _scene(backdrop, [Circle(centre(*divmod(cell, width)), size / 3.2, _POLE)])


def _rod(hinge: Point, angle: float, length: float) -> Shape:
    """`angle` is clockwise from upright."""
    return Polygon(placed(box(-5, -length, 5, 0), hinge, angle), _POLE)


def _scene(backdrop: list[Shape], shapes: list[Shape]) -> Scene:
    return Scene(_WIDTH, _HEIGHT, _PAPER, backdrop, shapes)


_BY_CLASS = {
    "CartPoleEnv": _cart_pole,
    "PendulumEnv": _pendulum,
    "AcrobotEnv": _acrobot,
    "MountainCarEnv": _mountain_car,
    "Continuous_MountainCarEnv": _mountain_car,
    "FrozenLakeEnv": _frozen_lake,
    "CliffWalkingEnv": _cliff_walking,
}


def usual_picture(env: Any) -> Callable[[Any, Any], Scene] | None:
    """For one of these worlds or a subclass, or for one of Bellmark's own."""
    for kind in type(env).__mro__:
        if kind.__module__.startswith("gymnasium.") and kind.__name__ in _BY_CLASS:
            return _BY_CLASS[kind.__name__]
        if kind.__module__ == "environments.adapter":
            return lambda env, action: env.scene()
    return None
