"""`bellmark kit`."""

from datetime import date
from pathlib import Path
from typing import Annotated

from typer import Option

from graders.cli.options import LabName
from graders.cli.start import student_files
from graders.config.lab import PACKAGE, Lab, find_lab
from graders.config.settings import Changes
from graders.destinations import kinds
from graders.destinations.claims import claim_file
from graders.distribution.hosted.bundle import bundle
from graders.distribution.hosted.container import memory_needed_mb
from graders.distribution.kit.contents import package_files
from graders.distribution.kit.wheel import wheel
from graders.errors import UserError
from graders.sandbox.guest.python_version import graders_python
from graders.storage import write_whole, zipped

_README = "README.txt"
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
    wheel_name, wheel_content = wheel(package_files(lab))
    given = student_files(lab, lab.name, Changes())  # the wheel's lab.yaml has the course's changes
    files = {f"{lab.name}/{name}": text.encode() for name, text in given.items()}
    files |= {_README: _readme(lab, wheel_name).encode(), wheel_name: wheel_content}
    write_whole(out, zipped(files), private=False)
    print(f"Give {out} to the students. It has the starter, the handout, and Bellmark without the solutions.")
    print(f"It holds their code to {graders_python()}, which made it. Grade with that version.")
    points = {check.id: check.points for check in lab.settings.checks}
    points |= {question.id: question.points for question in lab.settings.questions}
    print("Points:", ", ".join(f"{id} {value:g}" for id, value in points.items()))
    for due in lab.policy.due:
        warning = ", which has passed" if due.date() < date.today() else ""
        print(f"Due: {due:%Y-%m-%d %H:%M}{warning}")


def _gradescope_kit(lab_name: str, out: Path, *, deadline: int, seed_from: Path | None) -> None:
    lab = _lab_to_pack(lab_name, out, kinds.BUNDLE)
    write_whole(out, bundle(lab, out, deadline, seed_from))
    points = sum(check.points for check in lab.settings.checks)
    print(f"Upload {out} as the autograder, with {points:g} points and a timeout above {deadline} seconds.")
    needed = memory_needed_mb(lab.settings.limits)
    print(f"Give its container {needed:,} MB of memory or more. Gradescope's default is 768 MB.")
    if lab.course and lab.course.rules:
        print(f"It gives the automatic score only, so set these in Gradescope: {', '.join(lab.course.rules)}.")
    print("It holds the reference and the course's seed: keep it from students.")


def _lab_to_pack(lab_name: str, out: Path, kind: kinds.Kind) -> Lab:
    lab = find_lab(lab_name)
    claim_file(out, kind)
    lab.titles()  # a broken lab shows here, not where the zip is opened
    return lab


def _readme(lab: Lab, wheel_name: str) -> str:
    folder = f'"{lab.name}"' if " " in lab.name else lab.name
    commands = {f"bellmark check {folder}": "the grader's checks; plain pytest runs them too"}
    commands |= {f"bellmark {name} {folder}": what for name, what in _PURPOSES.items() if lab.has_module(name)}
    lines = "\n".join(f"       {command:28} # {purpose}" for command, purpose in commands.items())
    template = (PACKAGE / "distribution/kit" / _README).read_text(encoding="utf-8")
    return template.format(
        python=graders_python(), title=lab.settings.title, lab=lab.name, folder=folder, wheel=wheel_name, commands=lines
    )
