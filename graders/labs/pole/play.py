"""`bellmark play pole`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from environments.pole.agent import Agent
from environments.pole.game import PoleGame
from graders.commands.playing import OwnCode
from graders.lab import find_lab


def play(path: Annotated[Path, Argument(help="Your folder. The game itself needs no code.")] = Path()) -> None:
    """Pick one of the five pushes at each step, or train your agent and watch it."""
    with OwnCode(find_lab("pole"), path) as code:
        code.show(PoleGame(lambda: Agent(code.module("pole_learner"))))
