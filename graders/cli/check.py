"""`bellmark check`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from graders.cli.options import LabName
from graders.config.lab import find_lab
from graders.sandbox.host import launcher_pool


def check(
    lab_name: LabName,
    path: Annotated[Path, Argument(help="Your folder.")] = Path(),
    only: Annotated[list[str] | None, Option(metavar="ID", help="Run just this check. Can be repeated.")] = None,
    page: Annotated[
        Path | None, Option(metavar="FILE.html", help="Also write the feedback page, with its charts.")
    ] = None,
) -> None:
    lab = find_lab(lab_name)
    # The student's process and the engine each take a fifth of a second to start, so they start side by side.
    launcher_pool.warm_up(launcher_pool.Setup.of(lab, "none"))
    from graders.interactive.own_checks import check_and_print

    if not check_and_print(lab, path, only or [], page):
        raise typer.Exit(1)
