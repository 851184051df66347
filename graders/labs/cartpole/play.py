"""`bellmark play cartpole`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from environments.cartpole.agent import completed
from environments.cartpole.game import CartPoleGame
from graders.author.commands import OwnCode


def play(
    context: Context,
    path: Annotated[Path, Argument(help="Your folder.")] = Path(),
    by_hand: Annotated[bool, Option("--by-hand", help="Start by balancing the pole yourself.")] = False,
) -> None:
    """Watch your agent learn, with its state and Q-values, or balance the pole yourself."""
    with OwnCode(context.obj, path) as code:
        game = CartPoleGame(completed(code.module("q_learning")))
        if by_hand:
            game.press("h")
        code.show(game)
