"""Digests of what a result or a page depends on. When in doubt they include a file: that costs only time."""

import os
import sys
from collections.abc import Collection
from functools import cache
from importlib.metadata import version
from pathlib import Path

from msgspec.structs import replace

import reports
from graders.lab import PACKAGE, Lab
from graders.storage import digest

_REPORTS = Path(reports.__file__).parent
_NOT_GRADING = ("__pycache__", "course", "examples", "variants", "answers.yaml", "lab.yaml")
_NOT_READ = (".md", ".html", ".pdf", ".zip")
_LIBRARIES = ("gymnasium", "hypothesis", "numpy")


def grader_fingerprint(lab: Lab, secret: str, method: str, skip: Collection[Path]) -> str:
    """`skip` has the submissions, the output and the course file, in case they are kept in the lab's folder."""
    folders = [PACKAGE, PACKAGE.parent / "environments", lab.folder, *map(lab.material, ("starter", "reference"))]
    drawing = [(_REPORTS / name).read_bytes() for name in ("layout.py", "text.py", "templates/figures.html")]
    return digest(
        [
            lab.name,
            replace(lab.settings, title="", credit="", questions=[]),
            [_contents(folder, skip) for folder in folders],
            drawing,
            sys.version_info[:2],
            list(map(version, _LIBRARIES)),
            secret,
            method,
        ]
    )


@cache
def pages_fingerprint() -> str:
    files = sorted([*_REPORTS.glob("*.py"), *_REPORTS.glob("templates/*"), *PACKAGE.glob("classbook/*.py")])
    return digest([file.read_bytes() for file in files])


def grading_files(lab: Lab, skip: Collection[Path]) -> list[tuple[str, bytes]]:
    """What it takes to grade with a lab's folder elsewhere."""
    return [("lab.yaml", (lab.folder / "lab.yaml").read_bytes()), *_contents(lab.folder, skip)]


def _contents(folder: Path, skip: Collection[Path]) -> list[tuple[str, bytes]]:
    def counts(parent: str, name: str) -> bool:
        is_read = not name.startswith(".") and name not in _NOT_GRADING and not name.endswith(_NOT_READ)
        return is_read and Path(parent, name) not in skip

    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if counts(parent, name))
        files = [Path(parent, name) for name in sorted(names) if counts(parent, name)]
        found += [(file.relative_to(folder).as_posix(), file.read_bytes()) for file in files if file.is_file()]
    return found
