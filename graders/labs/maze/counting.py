"""Which counts of a maze's states are right, and which mistake gives a wrong one."""

from collections.abc import Callable
from itertools import product
from math import factorial

from environments.maze.physics import ACTIONS, Maze

_RIGHT_CELLS: list[Callable[[Maze], int]] = [
    lambda maze: maze.height * maze.width,
    lambda maze: maze.cells,
    lambda maze: maze.cells - len(maze.hazards) - len(maze.exits),
]
_WRONG_CELLS: list[Callable[[Maze], int]] = [
    lambda maze: 1,
    lambda maze: maze.height + maze.width,
    lambda maze: maze.height + maze.width - len(maze.walls),
    lambda maze: maze.height**2,
    lambda maze: maze.width**2,
    lambda maze: maze.height**2 - len(maze.walls),
    lambda maze: maze.width**2 - len(maze.walls),
    lambda maze: (maze.height - 1) * (maze.width - 1),
    lambda maze: (maze.height + 1) * (maze.width + 1),
    lambda maze: maze.height * maze.width + len(maze.walls),
    lambda maze: maze.cells - len(maze.walls),
]
# Each takes the numbers of cells and of hearts.
_WRONG_FORMULAS: list[tuple[str, Callable[[int, int], float]]] = [
    ("count.hearts-ignored", lambda cells, hearts: cells),
    ("count.not-exponential", lambda cells, hearts: cells * hearts),
    ("count.not-exponential", lambda cells, hearts: cells * max(1, hearts)),
    ("count.not-exponential", lambda cells, hearts: cells * (hearts + 1)),
    ("count.not-exponential", lambda cells, hearts: cells * 2),
    ("count.not-exponential", lambda cells, hearts: cells * 2 * hearts),
    ("count.not-exponential", lambda cells, hearts: cells * hearts**2),
    ("count.not-exponential", lambda cells, hearts: cells * factorial(hearts)),
    ("count.not-exponential", lambda cells, hearts: cells * (2 ^ hearts)),
    ("count.not-exponential", lambda cells, hearts: cells * 2 ^ hearts),
    ("count.not-exponential", lambda cells, hearts: cells * (2**hearts - 1)),
    ("count.not-exponential", lambda cells, hearts: cells * 2 ** (hearts - 1)),
    ("count.not-exponential", lambda cells, hearts: cells * 2 ** (hearts + 1)),
    ("count.not-exponential", lambda cells, hearts: (2 * cells) ** hearts),
    ("count.not-exponential", lambda cells, hearts: cells**hearts),
    ("count.added", lambda cells, hearts: cells + 2**hearts),
    ("count.added", lambda cells, hearts: cells + hearts),
    ("count.actions-counted", lambda cells, hearts: cells * 2**hearts * len(ACTIONS)),
]
_MISPLACED_WALLS: list[Callable[[Maze], int]] = [
    lambda maze: maze.height * maze.width * 2 ** len(maze.hearts) - len(maze.walls),
    lambda maze: maze.height * maze.width - len(maze.walls) * 2 ** len(maze.hearts),
]


def usual_counts(maze: Maze) -> list[int]:
    return [cells(maze) * 2 ** len(maze.hearts) for cells in _RIGHT_CELLS]


def is_possible(maze: Maze, count: float) -> bool:
    """Anything goes from the situations that can really occur to every combination on every cell."""
    return bool(len(maze.situations) <= count <= max(usual_counts(maze)))


def mistake_in(mazes: list[Maze], counts: list[float]) -> str:
    """The mistake that gives all of these counts, if one is known."""
    if not any(counts):
        return "code.answer"
    for (mistake, formula), cells in product(_WRONG_FORMULAS, _RIGHT_CELLS):
        if counts == [formula(cells(maze), len(maze.hearts)) for maze in mazes]:
            return mistake
    for cells in _WRONG_CELLS:
        if counts == [cells(maze) * 2 ** len(maze.hearts) for maze in mazes]:
            return "count.cells-miscounted"
    if any(counts == list(map(formula, mazes)) for formula in _MISPLACED_WALLS):
        return "count.walls-outside-bracket"
    return ""
