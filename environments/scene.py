"""A picture as a list of shapes. The window, Gymnasium's frames and the report's replay all paint these."""

import math
from collections.abc import Iterable

from msgspec import Struct

Point = tuple[float, float]


class Polygon(Struct, tag="polygon", array_like=True):
    points: list[Point]
    colour: str


class Circle(Struct, tag="circle", array_like=True):
    centre: Point
    radius: float
    colour: str


class Line(Struct, tag="line", array_like=True):
    points: list[Point]
    width: float
    colour: str


class Text(Struct, tag="text", array_like=True):
    centre: Point
    text: str
    size: float
    colour: str


Shape = Polygon | Circle | Line | Text


class Scene(Struct):
    """Coordinates are pixels from the top left. The backdrop is whatever stays put from frame to frame."""

    width: int
    height: int
    colour: str
    backdrop: list[Shape]
    shapes: list[Shape]


def box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def rounded_box(left: float, top: float, right: float, bottom: float, radius: float) -> list[Point]:
    arc = [(radius * math.sin(step * math.pi / 8), -radius * math.cos(step * math.pi / 8)) for step in range(5)]
    left, top, right, bottom = left + radius, top + radius, right - radius, bottom - radius
    corners = ((right, top), (right, bottom), (left, bottom), (left, top))
    return [point for turn, corner in enumerate(corners) for point in placed(arc, corner, turn * math.pi / 2)]


def placed(points: Iterable[Point], at: Point, angle: float = 0.0, scale: float = 1.0) -> list[Point]:
    """Points turned clockwise about their origin, scaled and moved; rounded, to keep replays small."""
    cos, sin = scale * math.cos(angle), scale * math.sin(angle)
    return [(round(at[0] + x * cos - y * sin, 1), round(at[1] + x * sin + y * cos, 1)) for x, y in points]
