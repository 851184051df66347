"""Digests of what a result or a page depends on. When in doubt they include a file: that costs only time."""

import sys
from collections.abc import Collection
from functools import cache
from importlib.metadata import version
from pathlib import Path

from msgspec.structs import replace

import reports
from graders.config.lab import PACKAGE, Lab
from graders.config.lab_files import DATA, files_of
from graders.config.libraries import installed
from graders.sandbox.guest.libraries import LIBRARIES
from graders.storage import digest

_REPORTS = Path(reports.__file__).parent
# Of reports/, only these shape a result. The rest draws it.
_RESULT_MODULES = ("cells.py", "model.py", "figures.py", "text.py")
# These cannot change the result of a submission. What intake makes of a hand-in has a digest of its own.
_NOT_FOR_GRADING = ("calibration", "cli", "distribution", "gradebook", "intake", "interactive", "marking")
_NOT_READ = (".md", ".html", ".pdf", "lab.yaml")


def grader_fingerprint(lab: Lab, secret: str, method: str, skip: Collection[Path]) -> str:
    """`skip` has the submissions, the output and the course file, in case they are kept in the lab's folder."""
    folders = [PACKAGE.parent / "environments", lab.folder, *map(lab.material, ("starter", "reference"))]
    return digest(
        [
            lab.name,
            replace(lab.settings, title="", credit="", questions=[]),
            [_contents(folder, skip) for folder in folders],
            _contents(PACKAGE, [*skip, *(PACKAGE / name for name in _NOT_FOR_GRADING)]),
            [(_REPORTS / name).read_bytes() for name in _RESULT_MODULES],
            sys.version_info[:2],
            [version("hypothesis"), version("numba"), *(version(library.name) for library in LIBRARIES)],
            [(one.versions, [_code_at(Path(path)) for path in one.local_code]) for one in installed(lab)],
            secret,
            method,
        ]
    )


@cache
def pages_fingerprint() -> str:
    files = sorted([*_REPORTS.glob("*.py"), *_REPORTS.glob("templates/*"), *PACKAGE.glob("gradebook/*.py")])
    return digest([file.read_bytes() for file in files])


def grading_files(lab: Lab, skip: Collection[Path]) -> list[tuple[str, bytes]]:
    """What it takes to grade with a lab's folder elsewhere."""
    return [("lab.yaml", (lab.folder / "lab.yaml").read_bytes()), *_contents(lab.folder, skip)]


def _code_at(path: Path) -> list[bytes]:
    return [path.read_bytes()] if path.is_file() else [file.read_bytes() for file in sorted(path.rglob("*.py"))]


def _contents(folder: Path, skip: Collection[Path]) -> list[tuple[str, bytes]]:
    """Without prose, and without lab.yaml, of which only some settings bear on a result."""
    files = files_of(folder, skip).items()
    return [(name, content) for name, content in files if name.startswith(f"{DATA}/") or not name.endswith(_NOT_READ)]
