"""Which counts of a maze's states are right, and which mistake gives a wrong one."""

from collections.abc import Callable
from math import factorial

from environments.maze.physics import ACTIONS, Maze
from graders.author import Formula, Property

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
_WRONG_FORMULAS: dict[str, list[Callable[[int, int], float]]] = {
    "count.hearts-ignored": [lambda cells, hearts: cells],
    "count.not-exponential": [
        lambda cells, hearts: cells * hearts,
        lambda cells, hearts: cells * max(1, hearts),
        lambda cells, hearts: cells * (hearts + 1),
        lambda cells, hearts: cells * 2,
        lambda cells, hearts: cells * 2 * hearts,
        lambda cells, hearts: cells * hearts**2,
        lambda cells, hearts: cells * factorial(hearts),
        lambda cells, hearts: cells * (2 ^ hearts),
        lambda cells, hearts: cells * 2 ^ hearts,
        lambda cells, hearts: cells * (2**hearts - 1),
        lambda cells, hearts: cells * 2 ** (hearts - 1),
        lambda cells, hearts: cells * 2 ** (hearts + 1),
        lambda cells, hearts: (2 * cells) ** hearts,
        lambda cells, hearts: cells**hearts,
    ],
    "count.added": [lambda cells, hearts: cells + 2**hearts, lambda cells, hearts: cells + hearts],
    "count.actions-counted": [lambda cells, hearts: cells * 2**hearts * len(ACTIONS)],
}
_MISPLACED_WALLS: list[Callable[[Maze], int]] = [
    lambda maze: maze.height * maze.width * 2 ** len(maze.hearts) - len(maze.walls),
    lambda maze: maze.height * maze.width - len(maze.walls) * 2 ** len(maze.hearts),
]


def usual_counts(maze: Maze) -> list[int]:
    return [cells(maze) * 2 ** len(maze.hearts) for cells in _RIGHT_CELLS]


def is_possible(maze: Maze, count: float) -> bool:
    """Anything goes from the situations that can really occur to every combination on every cell."""
    return bool(len(maze.situations) <= count <= max(usual_counts(maze)))


def _wrong_counts() -> dict[str, list[Callable[[Maze], float]]]:
    def form(formula: Callable[[int, int], float], cells: Callable[[Maze], int]) -> Callable[[Maze], float]:
        return lambda maze: formula(cells(maze), len(maze.hearts))

    def right(cells: int, hearts: int) -> float:
        return float(cells * 2**hearts)

    forms: dict[str, list[Callable[[Maze], float]]] = {"code.answer": [lambda maze: 0]}
    for mistake, formulas in _WRONG_FORMULAS.items():
        forms[mistake] = [form(formula, cells) for formula in formulas for cells in _RIGHT_CELLS]
    forms["count.cells-miscounted"] = [form(right, cells) for cells in _WRONG_CELLS]
    forms["count.walls-outside-bracket"] = list(_MISPLACED_WALLS)
    return forms


def state_count(mazes: list[Maze]) -> Formula[Maze, float]:
    return Formula(
        Property(mazes),
        lambda maze: maze.states,
        mistakes=_wrong_counts(),
        agree=lambda _, given, count: given == count,
    )
