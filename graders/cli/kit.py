"""`bellmark kit`."""

from datetime import date
from pathlib import Path
from typing import Annotated

from typer import Option

from graders.cli.options import LabName
from graders.cli.start import student_files
from graders.config.installed_kits import edition_line
from graders.config.lab import PACKAGE, Lab, find_lab
from graders.config.libraries import libraries_of, requirements_of
from graders.config.settings import Changes
from graders.destinations import kinds
from graders.destinations.claims import claim_file
from graders.distribution.hosted.bundle import bundle
from graders.distribution.hosted.container import memory_needed_mb
from graders.distribution.kit.contents import public_stand_ins
from graders.distribution.kit.trial import try_kit
from graders.distribution.kit.wheel import oldest_python, wheels
from graders.errors import UserError
from graders.interactive.starter_notebook import starter_notebook
from graders.sandbox.guest.python_version import graders_python
from graders.storage import write_whole, zipped

_README = "README.txt"
_INSTALLER = "install.py"
_TORCH = "   On Linux, PyTorch takes several GB. The CPU build from its own site is enough, if you install it first.\n"
_PURPOSES = {"train": "charts and data for your report", "play": "a window in which to watch and play"}


def kit(
    lab_name: LabName,
    out: Annotated[Path, Option(metavar="FILE.zip", help="The file to write.", show_default=False)],
    gradescope: Annotated[bool, Option("--gradescope", help="Build the autograder bundle instead.")] = False,
    deadline: Annotated[
        int | None, Option(min=1, metavar="SECONDS", help="Keep it below Gradescope's timeout. The default is 540.")
    ] = None,
    seed_from: Annotated[
        Path | None, Option(metavar="DIR", help="Use the seed of `grade --out DIR`, so that both give the same scores.")
    ] = None,
) -> None:
    if gradescope:
        _gradescope_kit(lab_name, out, deadline=deadline or 540, seed_from=seed_from)
    elif deadline or seed_from:
        raise UserError("--deadline and --seed-from are for the autograder. Add --gradescope, or leave them out.")
    else:
        _student_kit(lab_name, out)


def _student_kit(lab_name: str, out: Path) -> None:
    lab = _lab_to_pack(lab_name, out, kinds.KIT)
    core, own = wheels(lab)
    tried = try_kit(lab, core.files | own.files)
    given = student_files(lab, lab.name, Changes())  # the wheel's lab.yaml has the course's changes
    given["test_checks.py"] += f"\n{edition_line(lab.settings)}\n"
    built = dict([core.build(), own.build()])
    texts = {f"{lab.name}/{name}": text for name, text in given.items()}
    texts[f"{lab.name}.ipynb"] = starter_notebook(lab, lab.name)
    texts |= {_README: _readme(lab), _INSTALLER: _installer(list(built))}
    write_whole(out, zipped(built | {name: text.encode() for name, text in texts.items()}), private=False)
    print(f"Give {out} to the students. It has the starter, the handout and their Bellmark. {tried}")
    _say_what_students_can_read(lab)
    print(f"It holds their code to {graders_python()}, which made it. Grade with that version.")
    points = {check.id: check.points for check in lab.settings.checks}
    points |= {question.id: question.points for question in lab.settings.questions}
    print("Points:", ", ".join(f"{id} {value:g}" for id, value in points.items()))
    for due in lab.policy.due:
        warning = ", which has passed" if due.date() < date.today() else ""
        print(f"Due: {due:%Y-%m-%d %H:%M}{warning}")


def _say_what_students_can_read(lab: Lab) -> None:
    """No program can prove that code holds no solution, so this claims only what is known."""
    print("It leaves out the reference, the samples, the model answers and the rubrics.")
    if secret := [f"{check.id} ({check.points:g} points)" for check in lab.settings.checks if check.staff_only]:
        print(f"It leaves out the staff-only checks: {', '.join(secret)}.")
    print(f"Students can read the code of the {'other ' if secret else ''}checks, with any formula or solver in it.")
    if stand_ins := public_stand_ins(lab):
        print(f"They can also read the textbook's {', '.join(stand_ins)}. `staff_only` in lab.yaml withholds one.")


def _gradescope_kit(lab_name: str, out: Path, *, deadline: int, seed_from: Path | None) -> None:
    lab = _lab_to_pack(lab_name, out, kinds.BUNDLE)
    write_whole(out, bundle(lab, out, deadline, seed_from))
    points = sum(check.points for check in lab.settings.checks)
    print(f"Upload {out} as the autograder, with {points:g} points and a timeout above {deadline} seconds.")
    needed = memory_needed_mb(lab.settings)
    print(f"Give its container {needed:,} MB of memory or more. Gradescope's default is 768 MB.")
    if lab.course and lab.course.rules:
        print(f"It gives the automatic score only, so set these in Gradescope: {', '.join(lab.course.rules)}.")
    print("It holds the reference and the course's seed: keep it from students.")


def _lab_to_pack(lab_name: str, out: Path, kind: kinds.Kind) -> Lab:
    lab = find_lab(lab_name)
    claim_file(out, kind)
    lab.titles()  # a broken lab shows here, not where the zip is opened
    return lab


def _installer(wheel_names: list[str]) -> str:
    return _template(f"{_INSTALLER}.txt").format(oldest=oldest_python(), wheels=wheel_names)


def _template(name: str) -> str:
    return (PACKAGE / "distribution/kit" / name).read_text(encoding="utf-8")


def _readme(lab: Lab) -> str:
    folder = f'"{lab.name}"' if " " in lab.name else lab.name
    commands = {f"bellmark check {folder}": "the grader's checks; plain pytest runs them too"}
    commands |= {f"bellmark {name} {folder}": what for name, what in _PURPOSES.items() if lab.has_module(name)}
    lines = "\n".join(f"       {command:28} # {purpose}" for command, purpose in commands.items())
    libraries = requirements_of(lab)
    also = f"   This also installs {', '.join(libraries)}.\n" if libraries else ""
    if any(library.name == "torch" for library in libraries_of(lab)):
        also += _TORCH
    return _template(_README).format(
        oldest="{}.{}".format(*oldest_python()),
        python=graders_python(),
        title=lab.settings.title,
        lab=lab.name,
        folder=folder,
        libraries=also,
        commands=lines,
    )
