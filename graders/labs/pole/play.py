"""`bellmark play pole`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context

from environments.pole.agent import Agent
from environments.pole.game import PoleGame
from graders.author.commands import OwnCode


def play(
    context: Context, path: Annotated[Path, Argument(help="Your folder. The game itself needs no code.")] = Path()
) -> None:
    """Pick one of the five pushes at each step, or train your agent and watch it."""
    with OwnCode(context.obj, path) as code:
        code.show(PoleGame(lambda: Agent(code.module("pole_learner"))))
