"""Submissions that are plain folders or single files."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from graders.errors import UserError
from graders.intake.files import MOST_FILES, File, assemble, expected_name, is_litter
from graders.lab import Lab
from graders.sandbox.faults import plain
from graders.submission import Submission

_DEEPEST = 12


@dataclass
class Entry:
    """A submission that has not been read yet."""

    id: str
    read: Callable[[], Submission]


def find_submissions(lab: Lab, path: Path, skip: Path | None = None) -> list[Entry]:
    """`path` is one submission if it is a file or holds one of the lab's files, and otherwise a folder of them."""
    if not path.exists():
        raise UserError(f"{path} does not exist.")
    children = [path] if path.is_file() else sorted(path.iterdir())
    own = [child for child in children if child.is_file() and expected_name(child.name, lab)]
    folders = [child for child in children if child.is_dir() and not is_litter(child.name) and child.resolve() != skip]
    # A starter left beside the students' folders must not turn the class into one submission.
    if path.is_file() or (own and sum(_holds_lab_file(lab, folder) for folder in folders) < 2):
        name = plain(path.resolve().name, 200)
        return [Entry(name, partial(read_submission, lab, path, name))]
    loose = [child for child in children if child.suffix.lower() in (".py", ".zip", ".ipynb") and child.is_file()]
    found = sorted([*folders, *(child for child in loose if child not in own and not is_litter(child.name))])
    if not found:
        raise UserError(f"{path} holds no submission: there is no {lab.settings.files[0]} and no folder in it.")
    names = [plain(child.name, 300) for child in found]
    return [Entry(name, partial(read_submission, lab, child, name)) for name, child in zip(names, found, strict=True)]


def read_submission(lab: Lab, path: Path, id: str) -> Submission:
    if not path.exists() and not path.is_symlink():
        raise UserError(f"{path} does not exist.")
    if path.is_file() and path.suffix.lower() == ".py":
        # A lone file is the lab's file whatever its name; beside its namesakes, it brings its helpers along.
        if expected_name(path.name, lab) == path.name:
            return assemble(lab, id, _files(path.parent, depth=1))
        return assemble(lab, id, [_file(path, expected_name(path.name, lab) or lab.settings.files[-1])])
    return assemble(lab, id, _files(path) if path.is_dir() else [_file(path, path.name)])


def _holds_lab_file(lab: Lab, folder: Path) -> bool:
    return any(expected_name(file.path.rpartition("/")[2], lab) for file in _files(folder))


def _files(folder: Path, depth: int = _DEEPEST) -> list[File]:
    """Links are listed but never followed: one could point at the reference."""
    found: list[File] = []
    for parent, folders, names in os.walk(folder):
        inside = Path(parent).relative_to(folder)
        if "pyvenv.cfg" in names and inside.parts:
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if not is_litter(name) and len(inside.parts) + 1 < depth)
        found += [
            _file(Path(parent, name), (inside / name).as_posix()) for name in sorted(names) if not is_litter(name)
        ]
        if len(found) > MOST_FILES:
            break
    return found


def _file(path: Path, name: str) -> File:
    is_regular = path.is_file() and not path.is_symlink()
    return File(name, path.lstat().st_size, path.read_bytes if is_regular else None)
