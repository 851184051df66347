"""`bellmark play linecar`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from environments.linecar.game import LineCarGame
from graders.commands.playing import OwnCode
from graders.lab import find_lab


def play(
    path: Annotated[Path, Argument(help="Your folder.")] = Path(),
    real: Annotated[bool, Option("--real", help="Start on the real floor.")] = False,
) -> None:
    """Drive by hand and see your state and reward, or train your agent and watch it, step by step if you wish."""
    lab = find_lab("linecar")
    learning = lab.check("clean").learning
    assert learning
    with OwnCode(lab, path) as code:
        code.show(LineCarGame(code.module("line_follower"), learning.budget, real=real))
