"""Small random mazes."""

from dataclasses import replace
from random import Random

from environments.maze.physics import MOVES, Maze, Position
from environments.maze.solving import best_route

_HEIGHT, _WIDTH = 7, 9


def generated(random: Random, hearts: int, *, backtracking: bool) -> Maze:
    """Its best route collects every heart and ends at the exit, and it doubles back if and only if `backtracking`."""
    grid = [(row, column) for row in range(_HEIGHT) for column in range(_WIDTH)]
    while True:
        floor = _corridors(random)
        start, way_out, hazard, *treats = random.sample(sorted(floor), 3 + hearts)
        walls = frozenset(grid) - floor
        maze = Maze(
            _HEIGHT,
            _WIDTH,
            start=start,
            walls=walls,
            hazards=frozenset({hazard}),
            exits=frozenset({way_out}),
            hearts=tuple(sorted(treats)),
        )
        if not any(not any(left) for _, left in maze.situations):
            continue
        route = best_route(maze)
        is_whole = route.observations[-1] == (way_out, (False,) * hearts)
        if is_whole and len(route.actions) >= 8 and route.backtracks == backtracking:
            return maze


def inverted(maze: Maze) -> Maze:
    return replace(maze, rewards=maze.rewards.negated())


def _corridors(random: Random) -> set[Position]:
    """A tree of corridors between the cells with odd coordinates, and up to two shortcuts."""
    floor = {(1, 1)}
    trail = [(1, 1)]
    while trail:
        row, column = trail[-1]
        ways = [
            ((row + down, column + right), (row + 2 * down, column + 2 * right))
            for down, right in MOVES
            if 0 < row + 2 * down < _HEIGHT and 0 < column + 2 * right < _WIDTH
        ]
        if unvisited := [way for way in ways if way[1] not in floor]:
            door, room = random.choice(unvisited)
            floor |= {door, room}
            trail.append(room)
        else:
            trail.pop()
    doors = [(row, column) for row in range(1, _HEIGHT - 1) for column in range(1, _WIDTH - 1) if (row + column) % 2]
    return floor | set(random.sample(doors, 2))
