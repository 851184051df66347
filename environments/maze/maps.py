"""Mazes as text that a person can edit."""

import re
from dataclasses import fields

from environments.maze.physics import MOST_COLUMNS, MOST_ROWS, MOST_STATES, Maze, Position, Rewards

SYMBOLS = {"#": "wall", ".": "floor", "S": "start", "E": "exit", "H": "heart", "X": "hazard"}
LEGEND = ", ".join(f"{symbol} {name}" for symbol, name in SYMBOLS.items())
LARGEST_REWARD = 10_000
MOST_EPISODES = 1_000_000
SETTINGS = (*(field.name for field in fields(Rewards)), "episodes")

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.ASCII | re.IGNORECASE)

EXAMPLE = """\
#############
#S....#....H#
#.###.#.#####
#.#H#.......#
#.#.###.#X#.#
#.......#...#
#####.#.#.#.#
#H....#...#E#
#############
"""


class MapError(ValueError):
    """The text is not a maze that can be learnt."""


def _error(line: int, column: int, what: str) -> MapError:
    return MapError(f"line {line}, column {column}: {what}")


def parse(text: str) -> Maze:
    """Rows of symbols, and `name = number` lines. Case, blank lines, outer spaces and `;` comments do not matter."""
    rows: list[tuple[int, int, str]] = []  # the line, its first column, and the symbols
    settings: dict[str, float] = {}
    for line, whole in enumerate(text.splitlines(), 1):
        content = whole.partition(";")[0].rstrip()
        column = len(content) - len(content.lstrip()) + 1
        if "=" in content:
            _read_setting(settings, content, line, column)
        elif content:
            rows.append((line, column, content.lstrip()))
    if not rows:
        raise _error(1, 1, f"there is no grid. Draw one with: {LEGEND}.")
    found = _places(rows)
    if not found["start"]:
        raise _error(*rows[0][:2], "the grid that begins here has no start. Put an S on one cell.")
    episodes = int(settings.pop("episodes", Maze.episodes))
    walls, hazards, exits = (frozenset(found[kind]) for kind in ("wall", "hazard", "exit"))
    maze = Maze(
        height=len(rows),
        width=len(rows[0][2]),
        start=found["start"][0],
        walls=walls,
        hazards=hazards,
        exits=exits,
        hearts=tuple(found["heart"]),
        rewards=Rewards(**settings),
        episodes=episodes,
    )
    return learnable(maze)


def _read_setting(settings: dict[str, float], content: str, line: int, column: int) -> None:
    name, _, value = content.partition("=")
    value_column = len(content) - len(value.lstrip()) + 1
    name = name.strip().lower()
    if name not in SETTINGS:
        raise _error(line, column, f"there is no setting {name[:30]!r}. The settings are: {', '.join(SETTINGS)}.")
    if name in settings:
        raise _error(line, column, f"{name} is set twice.")
    try:
        settings[name] = setting(name, value)
    except MapError as error:
        raise _error(line, value_column, str(error)) from None


def setting(name: str, text: str) -> float:
    """The number that a person has typed for a reward or for the episodes."""
    typed = text.strip().replace("−", "-")
    if not _NUMBER.fullmatch(typed):
        raise MapError(f"{name} must be a number, such as 20 or -0.5, not {typed[:30]!r}.")
    value = float(typed)
    if name == "episodes" and not (1 <= value <= MOST_EPISODES and value.is_integer()):
        raise MapError(f"episodes must be a whole number from 1 to {MOST_EPISODES}, not {typed[:30]}.")
    if name != "episodes" and abs(value) > LARGEST_REWARD:
        raise MapError(f"{name} must lie within ±{LARGEST_REWARD}, and {typed[:30]} does not.")
    return value


def _places(rows: list[tuple[int, int, str]]) -> dict[str, list[Position]]:
    found: dict[str, list[Position]] = {kind: [] for kind in SYMBOLS.values()}
    width = len(rows[0][2])
    for row, (line, first, symbols) in enumerate(rows):
        if row == MOST_ROWS:
            raise _error(line, first, f"a maze has at most {MOST_ROWS} rows.")
        for column, symbol in enumerate(symbols):
            if (kind := SYMBOLS.get(symbol.upper())) is None:
                raise _error(line, first + column, f"{symbol!r} is not a symbol. The symbols are: {LEGEND}.")
            if column == MOST_COLUMNS:
                raise _error(line, first + column, f"a maze has at most {MOST_COLUMNS} columns.")
            if kind == "start" and found[kind]:
                raise _error(line, first + column, "this is a second start. Keep one S.")
            found[kind].append((row, column))
        if len(symbols) != width:
            what = f"this row has {len(symbols)} cells, but the first has {width}."
            raise _error(line, first + min(len(symbols), width), what)
    return found


def learnable(maze: Maze) -> Maze:
    """The same maze, unless it has too many states."""
    if maze.states > MOST_STATES:
        hearts = len(maze.hearts)
        fitting = (MOST_STATES // maze.cells).bit_length() - 1
        count = f"{maze.states:,}" if hearts < 64 else f"more than 10^{len(str(maze.states)) - 1}"
        raise MapError(
            f"{maze.cells} cells × 2^{hearts} for the hearts make {count} states, and the limit is {MOST_STATES:,}. "
            f"With these cells, {fitting} hearts fit."
        )
    return maze


def written(maze: Maze) -> str:
    kinds = {"#": maze.walls, "X": maze.hazards, "E": maze.exits, "H": maze.hearts, "S": [maze.start]}
    symbols = {position: symbol for symbol, positions in kinds.items() for position in positions}
    grid = ["".join(symbols.get((row, column), ".") for column in range(maze.width)) for row in range(maze.height)]
    settings = [f"{name} = {str(value).removesuffix('.0')}" for name, value in vars(maze.rewards).items()]
    return "\n".join([f"; {LEGEND}", *grid, "", *settings, f"episodes = {maze.episodes}", ""])
