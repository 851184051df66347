"""`bellmark play rocket`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Option

from environments.rocket import saved
from environments.rocket.game import RocketGame
from graders.author.commands import OwnCode, UserError


class Task(StrEnum):
    tutorial = "tutorial"
    angle = "angle"
    hover = "hover"


def play(
    context: Context,
    path: Annotated[Path, Argument(help="Your folder.")] = Path(),
    task: Annotated[
        Task | None, Option(case_sensitive=False, help="The default is angle, or the loaded table's.")
    ] = None,
    load: Annotated[
        Path | None, Option(metavar="TABLE.json", help="Start from a table that train or the K key saved.")
    ] = None,
) -> None:
    """Fly the rocket by hand, or watch one of your controllers."""
    try:
        table = saved.loads(load.read_bytes()) if load else None
    except ValueError as error:
        raise UserError(f"{load} is not a saved table: {error}") from None
    name = task.value if task else table.task if table else "angle"
    if table and table.task != name:
        raise UserError(f"{load} was learnt for the {table.task} task, not for {name}.")

    def save(controller: Any) -> str:
        file = next(file for n in range(1, 10**6) if not (file := Path(f"table-{name}-{n}.json")).exists())
        file.write_bytes(saved.dumps(controller, name))
        return f"Saved as {file}"

    with OwnCode(context.obj, path) as code:
        if name == "tutorial":
            game = RocketGame(code.module("tutorial_controller").TutorialController, name, save)
        else:
            game = RocketGame(code.module("q_learning_controller").QLearningController, name, save)
        if table:
            try:
                saved.restore(game.controller, table)
            except (ValueError, TypeError) as error:
                raise UserError(f"{load} does not fit your controller: {error}.") from None
            game.controller.explore = game.in_flights = False
        code.show(game)
