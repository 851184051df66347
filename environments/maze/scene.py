"""How a maze looks."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Self

from environments.maze.physics import Maze, Observation, Position
from environments.scene import Circle, Line, Point, Polygon, Scene, Shape, Text, box, placed, rounded_box

BACKGROUND = "#f1f5fa"
_FLOOR = (255, 255, 255)
_GOOD = (125, 211, 168)
_BAD = (246, 173, 140)
_HEART = [
    (
        math.sin(t) ** 3 * 0.3,
        -(13 * math.cos(t) - 5 * math.cos(2 * t) - 2 * math.cos(3 * t) - math.cos(4 * t)) / 53 - 0.03,
    )
    for t in (step * math.tau / 28 for step in range(28))
]
_ARROW = [(0, -0.19), (0.14, 0.01), (0.05, 0.01), (0.05, 0.16), (-0.05, 0.16), (-0.05, 0.01), (-0.14, 0.01)]
_HEAD = [(x / 100, y / 100) for x, y in rounded_box(-29, -22, 29, 31, 10)]
_SMALLEST_CELL_WITH_NUMBERS = 34

Learnt = Mapping[Position, tuple[float, int]]  # each cell's value and best action


@dataclass(frozen=True)
class View:
    """Where the grid is on the screen: its top left corner, and the size of a cell."""

    left: float
    top: float
    cell: float

    @classmethod
    def fitting(cls, maze: Maze, centre: Point, width: float, height: float, zoom: float = 1.0) -> Self:
        cell = max(4, round(zoom * min(width // maze.width, height // maze.height, 72)))
        return cls(round(centre[0] - cell * maze.width / 2), round(centre[1] - cell * maze.height / 2), cell)

    def centre(self, position: Position) -> Point:
        return self.left + (position[1] + 0.5) * self.cell, self.top + (position[0] + 0.5) * self.cell

    def position(self, at: Point) -> Position:
        return int((at[1] - self.top) // self.cell), int((at[0] - self.left) // self.cell)


def icon(kind: str, at: Point, size: float) -> list[Shape]:
    """One of the things in a maze, for a cell of this size."""

    def shape(points: list[Point], colour: str) -> Shape:
        return Polygon(placed(points, at, scale=size), colour)

    def dot(x: float, y: float, radius: float, colour: str) -> Shape:
        return Circle(placed([(x, y)], at, scale=size)[0], round(radius * size, 1), colour)

    match kind:
        case "wall":
            return [shape(box(-0.5, -0.5, 0.5, 0.5), "#3b4a61")]
        case "heart":
            return [shape(_HEART, "#e0315b")]
        case "hazard":
            sign = shape([(0, -0.36), (0.39, 0.31), (-0.39, 0.31)], "#f0a020")
            return [sign, shape(box(-0.035, -0.13, 0.035, 0.1), "#1e293b"), dot(0, 0.2, 0.045, "#1e293b")]
        case "exit":
            door = shape(box(-0.25, -0.36, 0.25, 0.36), "#17876b")
            return [door, shape(box(-0.17, -0.28, 0.17, 0.36), "#5fd0a8"), dot(0.09, 0.06, 0.035, "#0b4d3c")]
        case "robot":
            return [
                shape(box(-0.02, -0.36, 0.02, -0.2), "#27496d"),
                dot(0, -0.36, 0.055, "#f0a020"),
                shape(box(-0.36, -0.04, 0.36, 0.14), "#27496d"),
                shape(_HEAD, "#2f7fd6"),
                *(dot(x, -0.01, r, c) for x in (-0.12, 0.12) for r, c in ((0.08, "#ffffff"), (0.04, "#1e293b"))),
                shape(box(-0.12, 0.16, 0.12, 0.21), "#ffffff"),
            ]
        case "start":
            return [dot(0, 0, 0.3, "#b9d5f5"), Text(at, "S", round(0.36 * size), "#27496d")]
    return [shape(box(-0.42, -0.42, 0.42, 0.42), "#ffffff")]


def grid(maze: Maze, view: View, learnt: Learnt) -> list[Shape]:
    """What does not move. Cells are tinted by their values."""
    right = view.left + maze.width * view.cell
    bottom = view.top + maze.height * view.cell
    shapes: list[Shape] = [Polygon(box(view.left - 1, view.top - 1, right + 1, bottom + 1), "#c9d3e0")]
    scale = max((abs(value) for value, _ in learnt.values()), default=0) or 1
    for position in ((row, column) for row in range(maze.height) for column in range(maze.width)):
        if position not in maze.walls:
            value = learnt[position][0] / scale if position in learnt else 0
            tint = (round(f + (t - f) * abs(value)) for f, t in zip(_FLOOR, _GOOD if value > 0 else _BAD, strict=True))
            half = view.cell / 2 - 0.5
            shapes.append(
                Polygon(placed(box(-half, -half, half, half), view.centre(position)), f"#{bytes(tint).hex()}")
            )
    things = {"wall": maze.walls, "hazard": maze.hazards, "exit": maze.exits, "start": {maze.start} - learnt.keys()}
    for kind, positions in things.items():
        shapes += [shape for position in sorted(positions) for shape in icon(kind, view.centre(position), view.cell)]
    return shapes


def policy(view: View, learnt: Learnt) -> Iterator[Shape]:
    has_numbers = view.cell >= _SMALLEST_CELL_WITH_NUMBERS
    for position, (value, action) in learnt.items():
        x, y = view.centre(position)
        arrow = placed(
            _ARROW, (x, y - 0.13 * view.cell * has_numbers), action * math.pi / 2, view.cell * (1.6 - 0.6 * has_numbers)
        )
        yield Polygon(arrow, "#475569")
        if has_numbers:
            yield Text((x, y + 0.28 * view.cell), f"{round(value, 1):.3g}", min(15, round(0.23 * view.cell)), "#334155")


def pieces(maze: Maze, view: View, observation: Observation, trail: list[Position]) -> list[Shape]:
    position, left = observation
    hearts = [heart for heart, is_there in zip(maze.hearts, left, strict=True) if is_there]
    path: list[Shape] = [Line(list(map(view.centre, trail)), max(1.5, view.cell / 16), "#7fb2ee")] if trail[1:] else []
    return [
        *path,
        *(shape for heart in hearts for shape in icon("heart", view.centre(heart), view.cell)),
        *icon("robot", view.centre(position), view.cell),
    ]


def picture(maze: Maze, observation: Observation, trail: list[Position]) -> Scene:
    width, height = 860, 440
    view = View.fitting(maze, (width / 2, height / 2), width - 20, height - 20)
    return Scene(width, height, BACKGROUND, grid(maze, view, {}), pieces(maze, view, observation, trail))
