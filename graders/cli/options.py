"""The arguments and options that several commands have."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from graders.config.lab import Lab

LabName = Annotated[str, Argument(metavar="LAB", help="A lab's name or folder, or a course file.", show_default=False)]
ClassFolder = Annotated[Path, Argument(metavar="DIR", help="The folder that `grade` wrote.", show_default=False)]
Jobs = Annotated[int | None, Option(min=1, help="How many cores to use. The default is all of them.")]
Trusted = Annotated[bool, Option("--trusted", help="No sandbox: only for code that you would run anyway.")]
STUDENT_HELP = "An id from the class page, or a student's id, email or name."


def run_with_own_options(command: Callable[..., None], lab: Lab, typed_name: str, context: typer.Context) -> None:
    """Runs a lab's command on the words after the lab's name. The command finds the lab in `context.obj`."""
    program = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    program.command()(command)
    program(args=context.args, prog_name=f"{context.command_path} {typed_name}", obj=lab)
