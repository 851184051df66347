"""`bellmark play duel`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context

from environments.duel.game import DuelGame
from environments.duel.sparring import completed
from graders.author.commands import OwnCode


def play(context: Context, path: Annotated[Path, Argument(help="Your folder.")] = Path()) -> None:
    """Watch your fencers learn, or take the place of either."""
    with OwnCode(context.obj, path) as code:
        code.show(DuelGame(completed(code.module("duel_learner"))))
