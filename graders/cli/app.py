"""The command line. Each command imports what it needs when it runs, so that the others start quickly."""

import gc
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from graders.errors import UserError, shortages_named

app = typer.Typer(
    help="An autograder for reinforcement-learning labs.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)

LabName = Annotated[str, Argument(metavar="LAB", help="A lab's name or folder, or a course file.", show_default=False)]
Jobs = Annotated[int | None, Option(min=1, help="How many cores to use. The default is all of them.")]
Graded = Annotated[Path, Argument(metavar="DIR", help="The folder that `grade` wrote.", show_default=False)]
Trusted = Annotated[bool, Option("--trusted", help="No sandbox: only for code that you would run anyway.")]
_STUDENT = "An id from the class page, or a student's id, email or name."
_STUDENTS, _STAFF = "For students", "For staff"
_LAB_HAS_THE_OPTIONS = {
    "allow_extra_args": True,
    "ignore_unknown_options": True,
    "allow_interspersed_args": False,
}


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"bellmark {version('bellmark')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Typer takes the options before a command from here."""


@app.command(rich_help_panel=_STUDENTS)
def start(
    lab: LabName,
    folder: Annotated[Path | None, Argument(metavar="[DIR]", help="The default is the lab's name.")] = None,
) -> None:
    """Copy a lab's starter and handout into a folder."""
    from graders.cli.start import start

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
    from graders.config.lab import find_lab
    from graders.sandbox.host import launcher_pool

    launcher_pool.warm_up(launcher_pool.Setup.of(find_lab(lab), "none"))  # while the rest is imported
    from graders.cli.check import check

    raise typer.Exit(0 if check(lab, path, only or [], page) else 1)


@app.command(rich_help_panel=_STUDENTS, context_settings=_LAB_HAS_THE_OPTIONS)
def train(context: typer.Context, lab: LabName) -> None:
    """Run a lab's full experiment, for the written report. `train LAB --help` lists its options."""
    from graders.cli.train import command_of

    _hand_to_lab(context, lab, command_of)


@app.command(rich_help_panel=_STUDENTS, context_settings=_LAB_HAS_THE_OPTIONS)
def play(context: typer.Context, lab: LabName) -> None:
    """Open a lab's interactive window. `play LAB --help` lists its options."""
    _hand_to_lab(context, lab, lambda found: found.module("play").play)


@app.command(rich_help_panel=_STUDENTS)
def pack(
    lab: LabName,
    path: Annotated[Path, Argument(help="Your folder.")] = Path(),
    member: Annotated[
        list[str] | None, Option(metavar="ID[=NAME]", help="Once for each member of your group, yourself included.")
    ] = None,
    out: Annotated[Path | None, Option(metavar="FILE.zip", help="The default is beside your folder.")] = None,
    anyway: Annotated[bool, Option("--anyway", help="Write the zip even if something is wrong or missing.")] = False,
) -> None:
    """Check that your hand-in is complete, and write the zip to upload."""
    from graders.cli.pack import pack

    raise typer.Exit(0 if pack(lab, path, member or [], out, anyway=anyway) else 1)


@app.command(rich_help_panel=_STAFF)
def grade(
    lab: LabName,
    path: Annotated[Path, Argument(help="One submission, a folder of them, or a platform's zip.", show_default=False)],
    out: Annotated[Path, Option(metavar="DIR", help="The folder for pages and results.", show_default=False)],
    roster: Annotated[
        list[Path] | None, Option(metavar="FILE", help="A gradebook or a list of students or groups. Can be repeated.")
    ] = None,
    forget_roster: Annotated[
        list[Path] | None, Option(metavar="FILE", help="A roster that should no longer count. Can be repeated.")
    ] = None,
    round: Annotated[int | None, Option(min=1, max=99, help="2 for the first resubmission, and so on.")] = None,
    only: Annotated[list[str] | None, Option(metavar="ID", help="Grade just this one, changed or not.")] = None,
    use: Annotated[
        list[str] | None, Option(metavar="FILE", help="With --only: the file to grade, where several could be it.")
    ] = None,
    drop: Annotated[list[str] | None, Option(metavar="ID", help="Set a hand-in aside. --only brings it back.")] = None,
    take_older: Annotated[bool, Option("--take-older", help="Let older work replace newer hand-ins.")] = False,
    seed: Annotated[int | None, Option(help="For tests. Without it, a secret seed is drawn and kept in DIR.")] = None,
    new_seed: Annotated[bool, Option("--new-seed", help="If DIR/.seed is lost, draw another. Scores move.")] = False,
    jobs: Jobs = None,
    settle: Annotated[bool, Option("--settle", help="Spend more runs on the results flagged as unsettled.")] = False,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Grade on this Dask cluster.")] = None,
    trusted: Trusted = False,
) -> None:
    """Grade what is new or changed, and write a page for each submission, a class page and results.json."""
    from graders.cli.grade import Request, grade

    request = Request(
        path,
        out,
        seed=seed,
        jobs=jobs,
        settle=settle,
        trusted=trusted,
        rosters=roster or [],
        round=round,
        only=only or [],
        use=use or [],
        drop=drop or [],
        scheduler=scheduler,
        new_seed=new_seed,
        forgotten_rosters=forget_roster or [],
        take_older=take_older,
    )
    grade(lab, request)


@app.command(rich_help_panel=_STAFF)
def mark(
    folder: Graded,
    student: Annotated[str | None, Argument(metavar="[STUDENT]", help=_STUDENT, show_default=False)] = None,
    entries: Annotated[
        list[str] | None,
        Argument(
            metavar="[ITEM=VALUE]...",
            help="QUESTION, QUESTION-comment, comment, submitted, due, override-CHECK or override-final. - clears one.",
            show_default=False,
        ),
    ] = None,
    reason: Annotated[str, Option(help="Why. An override needs it; students do not see it.", show_default=False)] = "",
    members: Annotated[
        str | None, Option(metavar="A,B", help="Who made the hand-in. `all` confirms those who are in doubt.")
    ] = None,
    earlier: Annotated[
        str | None, Option(metavar="CHOICE", help="keep or discard what was entered before the group or work changed.")
    ] = None,
    new_sheet: Annotated[Path | None, Option(metavar="FILE", help="Write an .xlsx or .csv sheet to fill in.")] = None,
    sheet: Annotated[Path | None, Option(metavar="FILE", help="Enter a filled sheet, or a table of times.")] = None,
    time_column: Annotated[str | None, Option(metavar="HEADING", help="The sheet's column of hand-in times.")] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Let the sheet replace marks that are newer.")] = False,
    round: Annotated[int | None, Option(min=1, help="The round that times and overrides of checks are for.")] = None,
    by: Annotated[str | None, Option(metavar="NAME", help="Who is marking. The default is your login.")] = None,
) -> None:
    """Enter marks, comments, overrides and extensions. With DIR alone, update the pages and say what is missing."""
    from graders.cli import mark

    if new_sheet and (student or sheet or members or earlier):
        raise UserError("--new-sheet only writes a sheet. Enter marks with a command of their own.")
    if new_sheet:
        mark.new_sheet(folder, new_sheet, round)
        return
    mark.mark(
        folder,
        student,
        entries or [],
        reason=reason,
        sheet=sheet,
        time_column=time_column,
        overwrite=overwrite,
        round=round,
        by=by,
        members=members,
        earlier=earlier,
    )


@app.command(rich_help_panel=_STAFF)
def export(
    folder: Graded,
    format: Annotated[str, Argument(help="csv, canvas, moodle, moodle-feedback or junit.", show_default=False)],
    out: Annotated[Path, Option(metavar="FILE", help="The file to write.", show_default=False)],
    gradebook: Annotated[Path | None, Option(metavar="FILE", help="Your Canvas gradebook or Moodle worksheet.")] = None,
    column: Annotated[str | None, Option(metavar="HEADING", help="The column to fill, or words from it.")] = None,
    incomplete: Annotated[bool, Option("--incomplete", help="Also fill in grades that still lack something.")] = False,
    absent_zero: Annotated[bool, Option("--absent-zero", help="Give 0 to those who handed in nothing.")] = False,
) -> None:
    """Write the grades for a spreadsheet, a gradebook or a CI server."""
    from graders.cli.export import export

    export(folder, format, out, gradebook=gradebook, column=column, incomplete=incomplete, absent_zero=absent_zero)


@app.command(rich_help_panel=_STAFF)
def publish(
    folder: Graded,
    out: Annotated[Path, Option(metavar="SITE", help="The folder for the web server.", show_default=False)],
    url: Annotated[
        str, Option(help="Where SITE will be, for the list of addresses. Is remembered.", show_default=False)
    ] = "",
) -> None:
    """Write the pages that students may see, each at an address that cannot be guessed."""
    from graders.cli.publish import publish

    publish(folder, out, url)


@app.command(rich_help_panel=_STAFF)
def similar(folder: Graded) -> None:
    """Show submissions with much the same code side by side. No grade changes."""
    from graders.cli.similar import similar

    similar(folder)


@app.command(rich_help_panel=_STAFF)
def rerun(
    folder: Graded,
    student: Annotated[str, Argument(help=_STUDENT, show_default=False)],
    check: Annotated[str | None, Option(metavar="ID", help="The default is the last learning check.")] = None,
    run: Annotated[int | None, Option(min=1, help="Which of the graded runs. The default is the middle one.")] = None,
    trusted: Trusted = False,
) -> None:
    """Repeat one of a student's graded training runs, and write a page on which to watch it."""
    from graders.cli.rerun import rerun

    raise typer.Exit(0 if rerun(folder, student, check=check, number=run, trusted=trusted) else 1)


@app.command(rich_help_panel=_STAFF)
def kit(
    lab: LabName,
    out: Annotated[Path, Option(metavar="FILE.zip", help="The file to write.", show_default=False)],
    gradescope: Annotated[bool, Option("--gradescope", help="Build the autograder bundle instead.")] = False,
    deadline: Annotated[
        int | None, Option(min=1, metavar="SECONDS", help="Keep it below Gradescope's timeout. The default is 540.")
    ] = None,
    seed_from: Annotated[
        Path | None, Option(metavar="DIR", help="Use the seed of `grade --out DIR`, so that both give the same scores.")
    ] = None,
) -> None:
    """Build the zip that students download, or the autograder for Gradescope."""
    from graders.cli.kit import gradescope_kit, student_kit

    if gradescope:
        gradescope_kit(lab, out, deadline=deadline or 540, seed_from=seed_from)
    elif deadline or seed_from:
        raise UserError("--deadline and --seed-from are for the autograder. Add --gradescope, or leave them out.")
    else:
        student_kit(lab, out)


@app.command(rich_help_panel=_STAFF)
def hosted(
    lab: LabName,
    path: Annotated[Path, Argument(help="One submission.", show_default=False)],
    host: Annotated[str, Option("--for", metavar="HOST", help="gradescope or prairielearn.", show_default=False)],
    out: Annotated[Path, Option(metavar="FILE", help="The host's results.json.", show_default=False)],
    deadline: Annotated[
        float, Option(min=0, metavar="SECONDS", help="Then the results so far stand.", show_default=False)
    ],
    seed_from: Annotated[Path, Option(metavar="DIR", help="The folder with the course's .seed.", show_default=False)],
    jobs: Annotated[int | None, Option(min=1, help="How many cores to use. The default is at most 2.")] = None,
) -> None:
    """Grade one submission into a hosted grader's result file, within a deadline."""
    from graders.cli.hosted import hosted

    hosted(lab, path, host=host, out=out, deadline=deadline, seed_from=seed_from, jobs=jobs)


@app.command(rich_help_panel=_STAFF, context_settings=_LAB_HAS_THE_OPTIONS)
def tournament(context: typer.Context, lab: LabName) -> None:
    """Have a class's agents play each other, for no points. `tournament LAB --help` lists its options."""
    _hand_to_lab(context, lab, lambda found: found.module("tournament").tournament)


@app.command(rich_help_panel=_STAFF)
def new(
    name: Annotated[str, Argument(help="The lab's name, and the folder to create here.", show_default=False)],
    env: Annotated[
        str, Option(metavar="ID", help="A Gymnasium id, or FILE.py:NAME for your own class or function.")
    ] = "CliffWalking-v1",
    option: Annotated[
        list[str] | None, Option(metavar="KEY=VALUE", help="An argument for the environment. Can be repeated.")
    ] = None,
    rule: Annotated[str, Option(help="q-learning or sarsa.")] = "q-learning",
    steps: Annotated[
        int | None, Option(min=500, help="The training budget. The default is found by trying the reference.")
    ] = None,
    jobs: Jobs = None,
    trusted: Trusted = False,
) -> None:
    """Create a lab on a Gymnasium environment, with thresholds measured from its reference."""
    from graders.cli.new import new

    new(name, env, option or [], rule=rule, steps=steps, jobs=jobs, trusted=trusted)


@app.command(rich_help_panel=_STAFF)
def calibrate(
    lab: LabName,
    out: Annotated[Path | None, Option(metavar="DIR", help="The default is calibration-LAB.")] = None,
    only: Annotated[
        list[str] | None,
        Option(metavar="PART", help="thresholds, variants, reference or spread. The rest stays as it is in DIR."),
    ] = None,
    seeds: Annotated[int, Option(min=1, help="Course seeds on which the reference is graded.")] = 200,
    runs: Annotated[int, Option(min=8, help="Training runs from which a sample's spread is worked out.")] = 256,
    reuse: Annotated[
        bool, Option("--reuse", help="Take those runs from DIR, as after a change to a check's run plan.")
    ] = False,
    jobs: Jobs = None,
) -> None:
    """Propose a lab's thresholds, measure how fair its grading is, and write a page about it."""
    from graders.cli.calibrate import calibrate

    calibrate(lab, out, only or [], seeds=seeds, runs=runs, reuse=reuse, jobs=jobs)


def _hand_to_lab(context: typer.Context, lab: str, command_of: Callable[[Any], Callable[..., None]]) -> None:
    """The lab's command finds the lab, with the course's changes, in `context.obj`."""
    from graders.config.lab import find_lab

    own, found = typer.Typer(add_completion=False, pretty_exceptions_enable=False), find_lab(lab)
    own.command()(command_of(found))
    own(args=context.args, prog_name=f"{context.command_path} {lab}", obj=found)


def main_for_students() -> None:
    """The program of a student kit, which lacks the code of the staff's commands."""
    app.registered_commands = [command for command in app.registered_commands if command.rich_help_panel == _STUDENTS]
    main()


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and nothing here needs them
    gc.set_threshold(200_000)  # the default spends a tenth of a short command on freshly imported modules
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        with shortages_named():
            app(prog_name="bellmark")
    except (UserError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
    finally:
        gc.freeze()  # spares the collection at exit
