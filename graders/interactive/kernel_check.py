"""The process behind `%check`. It reads the cells that a kernel has run, and answers with the feedback, in JSON."""

import os
import shlex
import sys
from contextlib import redirect_stdout
from pathlib import Path

import msgspec

from graders.config.lab import Lab, find_lab
from graders.engine.pipeline import Options
from graders.errors import UserError
from graders.intake.files import Contents, assemble
from graders.intake.listing import MOST_FILES, files_in
from graders.intake.notebooks.definitions import definitions
from graders.intake.notebooks.magics import python_lines
from graders.intake.notebooks.reading import Cell, Running, cleaned, is_notebook
from graders.interactive.own_checks import check_submission, runnable
from graders.submission import Submission
from reports.cells import Origin
from reports.model import SubmissionResult
from reports.pages import student_page

_DEEPEST = 3  # the notebook may lie in a home folder, or beside a mounted drive
_USAGE = "Write it as %check LAB, or as %check LAB --only ID."
# A kernel's history has every version of a cell, and the student has already seen how each one ended.
_SAYS_NOTHING_NEW = ("files.defined-twice", "code.passed-over", "code.trains-on-import")


class RunCell(msgspec.Struct):
    run: int  # the number beside it
    text: str
    failed: bool


class Request(msgspec.Struct):
    arguments: str
    cells: list[RunCell]


def answer(request: Request) -> dict[str, str]:
    lab_name, only = _arguments(request.arguments)
    lab = find_lab(lab_name)
    options = Options(effort="public", only=[runnable(lab, id) for id in only])
    feedback = check_submission(lab, submission_of(lab, request.cells, Path()), options)
    feedback.result.notes = [note for note in feedback.result.notes if note.id not in _SAYS_NOTHING_NEW]
    return {"page": student_page(lab.settings.title, feedback), "text": _text(feedback.result)}


def _arguments(line: str) -> tuple[str, list[str]]:
    try:
        lab_name, *options = shlex.split(line.replace("--only=", "--only "), comments=True)
    except ValueError:
        raise UserError(_USAGE) from None
    if len(options) % 2 or set(options[::2]) - {"--only"}:
        raise UserError(_USAGE)
    return lab_name, options[1::2]


def submission_of(lab: Lab, history: list[RunCell], folder: Path) -> Submission:
    """The kernel's code takes the place of any saved notebook, which may be stale."""
    cells = [Cell(Origin(f"In [{one.run}]", 0, 1), cleaned(one.text)) for one in _still_standing(history)]
    running = Running("this notebook.ipynb", 0, None, cells)
    helpers = "\n".join(line for cell in cells for line in cell.text.split("\n") if line.startswith("%run"))
    beside = [file for file in files_in(folder, _DEEPEST) if not is_notebook(file.name) or file.name in helpers]
    return assemble(lab, "your notebook", Contents([running, *beside[: MOST_FILES - 1]]))


def _still_standing(history: list[RunCell]) -> list[RunCell]:
    """Without the cells that failed, unless they define something that no later cell does."""
    kept = []
    defined_later: set[str] = set()
    for cell in reversed(history):
        names = {one.name for one in definitions("\n".join(python_lines(cleaned(cell.text))))}
        if not cell.failed or names - defined_later:
            kept.append(cell)
        defined_later |= names
    return kept[::-1]


def _text(result: SubmissionResult) -> str:
    """For where the page cannot be shown."""
    lines = []
    for check in result.checks:
        lines.append(f"{check.id}: {check.status}, {check.points:g} / {check.max_points:g}")
        lines += [f"  {line}" for line in check.message.splitlines()]
    lines += [f"Note: {note.text}" for note in result.notes]
    return "\n".join([*lines, f"Score: {result.score:g} / {result.max_score:g}."])


if __name__ == "__main__":
    os.environ.pop("MPLBACKEND", None)  # the kernel's, which draws into the notebook
    try:
        with redirect_stdout(sys.stderr):
            reply = answer(msgspec.json.decode(sys.stdin.buffer.read(), type=Request))
    except UserError as error:
        sys.exit(str(error))
    sys.stdout.buffer.write(msgspec.json.encode(reply))
