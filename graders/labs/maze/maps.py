"""The map that a command is given."""

from pathlib import Path

from environments.maze.files import load
from environments.maze.maps import MapError
from environments.maze.physics import Maze
from graders.author.commands import UserError


def read_map(file: Path) -> Maze:
    try:
        return load(file)
    except MapError as error:
        raise UserError(str(error)) from None
