"""`bellmark play maze`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from environments.maze.agent import completed
from environments.maze.game import MazeGame
from environments.maze.maps import EXAMPLE, parse
from graders.author.commands import OwnCode

from .maps import read_map


def play(
    context: Context,
    path: Annotated[Path, Argument(help="Your folder.")] = Path(),
    map_file: Annotated[Path, Option("--map", help="The file to save and load. It need not exist.")] = Path("maze.txt"),
) -> None:
    """Draw a maze, set its rewards, and watch your robot learn it."""
    maze = read_map(map_file) if map_file.exists() else parse(EXAMPLE)
    with OwnCode(context.obj, path) as code:
        code.show(MazeGame(completed(code.module("maze_learner")), maze, map_file))
