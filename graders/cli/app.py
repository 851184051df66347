"""Assembles the program. A command is the function of its name, in the module of its name, which has its options."""

import atexit
import gc
import importlib
import os
import sys
from collections.abc import Collection
from typing import Annotated

import typer

from graders.errors import UserError, shortages_named

_FOR_STUDENTS = {
    "start": "Copy a lab's starter and handout into a folder.",
    "check": "Run the grader's checks on your own code, with a public seed and fewer runs.",
    "train": "Run a lab's full experiment, for the written report. `train LAB --help` lists its options.",
    "play": "Open a lab's interactive window. `play LAB --help` lists its options.",
    "pack": "Check that your hand-in is complete, and write the zip to upload.",
}
_FOR_STAFF = {
    "grade": "Grade what is new or changed, and write a page for each submission, a class page and results.json.",
    "mark": (
        "Enter marks, comments, overrides and extensions. With DIR alone, update the pages and say what is missing."
    ),
    "serve": "Mark in the browser, with rubrics, overrides and a list of what still blocks a final grade.",
    "export": "Write the grades for a spreadsheet, a gradebook or a CI server.",
    "publish": "Write the pages that students may see, each at an address that cannot be guessed.",
    "similar": "Show submissions with much the same code side by side. No grade changes.",
    "rerun": "Repeat one of a student's graded training runs, and write a page on which to watch it.",
    "kit": "Build the zip that students download, or the autograder for Gradescope.",
    "hosted": "Grade one submission into a hosted grader's result file, within a deadline.",
    "tournament": "Have a class's agents play each other, for no points. `tournament LAB --help` lists its options.",
    "new": "Create a lab of your own from a template, with a reference, a handout and checks.",
    "calibrate": "Propose a lab's thresholds, measure how fair its grading is, and write a page about it.",
}
COMMANDS = _FOR_STUDENTS | _FOR_STAFF

_WITH_THE_LABS_OPTIONS = ("train", "play", "tournament")
_PASS_OPTIONS_ON = {"allow_extra_args": True, "ignore_unknown_options": True, "allow_interspersed_args": False}


def program(needed: Collection[str] = COMMANDS, *, for_staff: bool = True) -> typer.Typer:
    """Only the `needed` commands are imported, since importing all takes a second. `--help` lists the others too."""
    app = typer.Typer(
        help="An autograder for reinforcement-learning labs.",
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
    )
    app.callback()(_common_options)
    for name, summary in (COMMANDS if for_staff else _FOR_STUDENTS).items():
        add = app.command(
            name,
            help=summary,
            rich_help_panel="For students" if name in _FOR_STUDENTS else "For staff",
            context_settings=_PASS_OPTIONS_ON if name in _WITH_THE_LABS_OPTIONS else None,
        )
        if name in needed:
            add(getattr(importlib.import_module(f"graders.cli.{name}"), name))
        else:
            add(_only_listed)
    return app


def _only_listed() -> None:
    raise AssertionError("This command was not imported.")


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"bellmark {version('bellmark')}")
        raise typer.Exit


def _common_options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Typer takes the options before a command from here."""


def _spare_the_collector() -> None:
    """Without this, `check` takes a third longer: Python searches the imported modules for garbage again and again."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # exiting would search them once more


def main(*, for_staff: bool = True) -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and nothing here needs them
    _spare_the_collector()
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    words = [word for word in sys.argv[1:] if not word.startswith("-")]
    try:
        with shortages_named():
            program(needed=words[:1], for_staff=for_staff)(prog_name="bellmark")
    except (UserError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)


def main_for_students() -> None:
    """The program of a student kit, which lacks the code of the staff's commands."""
    main(for_staff=False)
