"""The command line. Each command imports what it needs when it runs, so that the others start quickly."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from graders.errors import UserError

app = typer.Typer(
    help="An autograder for reinforcement-learning labs.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)

LabName = Annotated[str, Argument(metavar="LAB", help="A lab's name, or the path of its folder.", show_default=False)]
Jobs = Annotated[int | None, Option(min=1, help="How many cores to use. The default is all of them.")]
_STUDENTS, _STAFF = "For students", "For staff"
_LAB_HAS_THE_OPTIONS = {
    "allow_extra_args": True,
    "ignore_unknown_options": True,
    "allow_interspersed_args": False,
}


@app.command(rich_help_panel=_STUDENTS)
def start(
    lab: LabName,
    folder: Annotated[Path | None, Argument(metavar="[DIR]", help="The default is the lab's name.")] = None,
) -> None:
    """Copy a lab's starter and handout into a folder."""
    from graders.commands.start import start

    start(lab, folder)


@app.command(rich_help_panel=_STUDENTS)
def check(
    lab: LabName,
    path: Annotated[Path, Argument(help="Your folder.")] = Path(),
    only: Annotated[list[str] | None, Option(metavar="ID", help="Run just this check. Can be repeated.")] = None,
    page: Annotated[
        Path | None, Option(metavar="FILE.html", help="Also write the feedback page, with its charts.")
    ] = None,
) -> None:
    """Run the grader's checks on your own code, with a public seed and fewer runs."""
    from graders.commands.check import check

    raise typer.Exit(0 if check(lab, path, only or [], page) else 1)


@app.command(rich_help_panel=_STUDENTS, context_settings=_LAB_HAS_THE_OPTIONS)
def train(context: typer.Context, lab: LabName) -> None:
    """Run a lab's full experiment, for the written report. `train LAB --help` lists its options."""
    _hand_to_lab(context, lab, "train")


@app.command(rich_help_panel=_STUDENTS, context_settings=_LAB_HAS_THE_OPTIONS)
def play(context: typer.Context, lab: LabName) -> None:
    """Open a lab's interactive window. `play LAB --help` lists its options."""
    _hand_to_lab(context, lab, "play")


@app.command(rich_help_panel=_STAFF)
def grade(
    lab: LabName,
    path: Annotated[Path, Argument(help="One submission, or a folder of them.", show_default=False)],
    out: Annotated[Path, Option(metavar="DIR", help="The folder for pages and results.", show_default=False)],
    seed: Annotated[int | None, Option(help="For tests. Without it, a secret seed is drawn and kept in DIR.")] = None,
    jobs: Jobs = None,
    settle: Annotated[bool, Option("--settle", help="Spend more runs on the results flagged as unsettled.")] = False,
    trusted: Annotated[bool, Option("--trusted", help="No sandbox: only for code that you would run anyway.")] = False,
) -> None:
    """Grade submissions, and write a page for each, a class page and results.json."""
    from graders.commands.grade import grade

    grade(lab, path, out, seed=seed, jobs=jobs, settle=settle, trusted=trusted)


@app.command(rich_help_panel=_STAFF, context_settings=_LAB_HAS_THE_OPTIONS)
def tournament(context: typer.Context, lab: LabName) -> None:
    """Have a class's agents play each other, for no points. `tournament LAB --help` lists its options."""
    _hand_to_lab(context, lab, "tournament")


@app.command(rich_help_panel=_STAFF)
def calibrate(
    lab: LabName,
    out: Annotated[Path | None, Option(metavar="DIR", help="The default is calibration-LAB.")] = None,
    only: Annotated[
        list[str] | None,
        Option(metavar="PART", help="variants, reference or spread. The other parts stay as they are in DIR."),
    ] = None,
    seeds: Annotated[int, Option(min=1, help="Course seeds on which the reference is graded.")] = 200,
    runs: Annotated[int, Option(min=8, help="Training runs from which a sample's spread is worked out.")] = 256,
    reuse: Annotated[
        bool, Option("--reuse", help="Take those runs from DIR, as after a change to a check's run plan.")
    ] = False,
    jobs: Jobs = None,
) -> None:
    """Measure how fair a lab's grading is, and write a page about it."""
    from graders.commands.calibrate import calibrate

    calibrate(lab, out, only or [], seeds=seeds, runs=runs, reuse=reuse, jobs=jobs)


def _hand_to_lab(context: typer.Context, lab: str, command: str) -> None:
    from graders.lab import find_lab

    own = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    own.command()(getattr(find_lab(lab).module(command), command))
    own(args=context.args, prog_name=f"{context.command_path} {lab}")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        app(prog_name="bellmark")
    except (UserError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
