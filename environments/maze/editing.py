"""Changes to a maze. Each gives a new one, or raises MapError."""

from collections.abc import Callable
from dataclasses import replace

from environments.maze.maps import MapError, learnable, setting
from environments.maze.physics import MOST_COLUMNS, MOST_ROWS, Maze, Position


def _keeping(maze: Maze, stays: Callable[[Position], bool]) -> Maze:
    walls, hazards, exits = (frozenset(filter(stays, cells)) for cells in (maze.walls, maze.hazards, maze.exits))
    return replace(maze, walls=walls, hazards=hazards, exits=exits, hearts=tuple(filter(stays, maze.hearts)))


def with_object(maze: Maze, kind: str, position: Position) -> Maze:
    """Whatever was on the cell goes, so "floor" removes. The start can only be moved."""
    if position == maze.start or not (0 <= position[0] < maze.height and 0 <= position[1] < maze.width):
        return maze
    maze = _keeping(maze, position.__ne__)
    match kind:
        case "start":
            maze = replace(maze, start=position)
        case "heart":
            maze = replace(maze, hearts=tuple(sorted((*maze.hearts, position))))
        case "wall" | "hazard" | "exit":
            maze = replace(maze, **{f"{kind}s": getattr(maze, f"{kind}s") | {position}})
    return learnable(maze)


def value_of(maze: Maze, name: str) -> float:
    """A reward, the "episodes", the "height" or the "width"."""
    return float(getattr(maze.rewards if name in vars(maze.rewards) else maze, name))


def with_value(maze: Maze, name: str, typed: str) -> Maze:
    value = setting(name, typed)
    if name == "episodes":
        return replace(maze, episodes=int(value))
    if name in vars(maze.rewards):
        return replace(maze, rewards=replace(maze.rewards, **{name: value}))
    axis = ("height", "width").index(name)
    least = maze.start[axis] + 1
    most = (MOST_ROWS, MOST_COLUMNS)[axis]
    if not (least <= value <= most and value.is_integer()):
        raise MapError(f"the {name} must be a whole number from {least}, where the start is, to {most}.")
    cut = _keeping(maze, lambda position: position[axis] < value)
    return learnable(replace(cut, width=int(value)) if axis else replace(cut, height=int(value)))
