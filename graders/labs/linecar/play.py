"""`bellmark play linecar`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from environments.linecar.game import LineCarGame
from graders.author.commands import OwnCode


def play(
    context: Context,
    path: Annotated[Path, Argument(help="Your folder.")] = Path(),
    real: Annotated[bool, Option("--real", help="Start on the real floor.")] = False,
) -> None:
    """Drive by hand and see your state and reward, or train your agent and watch it, step by step if you wish."""
    lab = context.obj
    learning = lab.check("clean").learning
    assert learning
    with OwnCode(lab, path) as code:
        code.show(LineCarGame(code.module("line_follower"), learning.budget, real=real))
