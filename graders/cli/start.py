"""`bellmark start`."""

import shlex
from pathlib import Path
from typing import Annotated

import msgspec
from markdown_it import MarkdownIt
from markupsafe import Markup
from typer import Argument, Option

from graders.cli.options import LabName
from graders.config.handout import handout
from graders.config.lab import Lab, find_lab
from graders.config.settings import Changes
from graders.config.starters import starter
from graders.destinations import kinds
from graders.destinations.claims import claim_folder
from graders.errors import UserError
from graders.interactive.starter_notebook import starter_notebook
from graders.storage import write_whole
from reports.pages import render

GIVEN = ("handout.md", "handout.html", "test_checks.py")  # beside the starter
_TESTS = '''"""Run `pytest` in this folder: each of the grader's checks is one test."""

import sys
from pathlib import Path

# This folder is off the path for one import, in case you have a graders.py of your own.
search_path = list(sys.path)
sys.path[:] = [folder for folder in search_path if Path(folder).resolve() != Path(__file__).resolve().parent]
from graders.student_tests import public_checks  # noqa: E402

sys.path[:] = search_path

test_check = public_checks({arguments})
'''


def student_files(lab: Lab, address: str, changes: Changes) -> dict[str, str]:
    """`address` and `changes` are how the tests will find the lab."""
    arguments = f"{address!r}, __file__"
    if changes != Changes():
        arguments += f", changes={msgspec.to_builtins(changes)!r}"
    text = handout(lab)
    body = Markup(MarkdownIt("commonmark").enable("table").render(text))
    return starter(lab) | {
        "handout.md": text,
        "handout.html": render("handout.html", title=lab.settings.title, body=body),
        "test_checks.py": _TESTS.format(arguments=arguments),
    }


def start(
    lab_name: LabName,
    folder: Annotated[Path | None, Argument(metavar="[DIR]", help="The default is the lab's name.")] = None,
    notebook: Annotated[
        bool, Option("--notebook", help="Write the starter and the handout as one notebook, for Jupyter or Colab.")
    ] = False,
) -> None:
    lab = find_lab(lab_name)
    folder = folder or Path(lab.name)
    address = str(lab.course.path.resolve()) if lab.course else lab.address
    if notebook:
        files = {f"{lab.name}.ipynb": starter_notebook(lab, address)}
    else:
        files = student_files(lab, lab.address, lab.changes.for_students())
    if existing := [name for name in files if (folder / name).exists()]:
        raise UserError(f"{folder} already has {', '.join(existing)}. Nothing was changed: name another folder.")
    claim_folder(folder, kinds.STUDENT_FOLDER)
    for name, text in files.items():
        write_whole(folder / name, text, private=False)
    print(f"{folder} now has {', '.join(files)}.")
    if notebook:
        print("Open it in Jupyter, VS Code or Colab. It has the handout, the code, and a cell that checks your work.")
    else:
        print(f"Read {folder / 'handout.html'}, then run `bellmark check {shlex.quote(address)}` in that folder.")
    if not lab.is_built_in and not lab.settings.is_kit:
        print("These files find the lab by its path on this machine. For students, make a kit with `bellmark kit`.")
