"""Picks the lab's files, their helpers and their data out of everything that a student handed in."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath

import charset_normalizer

from graders.lab import Lab
from graders.sandbox.faults import plain
from graders.starters import starter
from graders.submission import Submission
from reports.model import Flag, Note

MOST_FILES = 5000
_LARGEST_SOURCE = 2**20
_MOST_SOURCE_BYTES = _MOST_DATA_BYTES = 4 * 2**20
_MOST_DATA_FILES = 50
_DATA_SUFFIXES = (".json", ".txt", ".csv", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".npy", ".npz", ".pkl")
_LITTER = ("__MACOSX", "__pycache__", "site-packages", "node_modules")


@dataclass
class File:
    path: str
    size: int
    read: Callable[[], bytes] | None  # None for a link, a pipe or a device


def is_litter(name: str) -> bool:
    return name.startswith(".") or name in _LITTER


def expected_name(name: str, lab: Lab) -> str | None:
    """The lab's file that this name stands for, whatever its case, separators and copy number."""
    return next((file for file in lab.settings.files if _bare(file) == _bare(name)), None)


def _bare(name: str) -> str:
    return re.sub(r"\(\d+\)|-\d+(?=\.)|[\W_]", "", name.lower())


def decoded(content: bytes) -> str | None:
    """The text of a source file, with Unix line ends; None if it is no text."""
    guess = charset_normalizer.from_bytes(content).best()
    return None if guess is None else str(guess).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def assemble(lab: Lab, id: str, files: list[File]) -> Submission:
    submission = Submission(id)
    if len(files) > MOST_FILES:
        submission.missing = dict.fromkeys(lab.settings.files, f"The submission has more than {MOST_FILES} files.")
        submission.flags.append(Flag("refused", f"It has more than {MOST_FILES} files."))
        return submission
    homes = []
    for name in lab.settings.files:
        if chosen := _choose(lab, name, files, submission):
            homes.append(PurePosixPath(chosen.path).parent)
    for home in dict.fromkeys(homes):
        _add_neighbours(submission, lab, home, files)
    return submission


def _choose(lab: Lab, name: str, files: list[File], submission: Submission) -> File | None:
    candidates = [file for file in files if expected_name(PurePosixPath(file.path).name, lab) == name]
    candidates.sort(key=lambda file: (file.path.count("/"), PurePosixPath(file.path).name != name, file.path))
    versions: dict[str, File] = {}
    for file in candidates[:20]:
        if (text := _source(file)) is not None:
            versions.setdefault(text, file)
    if not versions:
        submission.missing[name] = _unusable(candidates[0]) if candidates else _absent(name, files)
        return None
    if len(versions) > 1:
        versions.pop(starter(lab)[name], None)
    text, chosen = next(iter(versions.items()))
    if len(versions) > 1:
        paths = ", ".join(plain(file.path, 100) for file in versions.values())
        message = f"Several files could be {name}: {paths}. The first was graded."
        submission.flags.append(Flag("ambiguous-file", message))
        submission.notes.append(Note("files.several", message))
    submission.sources[name] = text
    return chosen


def _source(file: File) -> str | None:
    if file.read is None or file.size > _LARGEST_SOURCE:
        return None
    try:
        return decoded(file.read())
    except OSError:
        return None


def _unusable(file: File) -> str:
    if file.read is None:
        return f"{plain(file.path, 100)} is a link or a special file. Hand in the file itself."
    if file.size > _LARGEST_SOURCE:
        return (
            f"{plain(file.path, 100)} has {file.size:,} bytes, and the limit for a source file is {_LARGEST_SOURCE:,}."
        )
    return f"{plain(file.path, 100)} cannot be read as text. Save it as plain text, in UTF-8."


def _absent(name: str, files: list[File]) -> str:
    if not files:
        return f"{name} is missing: the submission is empty."
    names = ", ".join(plain(file.path, 100) for file in files[:8]) + (", …" if len(files) > 8 else "")
    return f"{name} is missing. The submission holds: {names}."


def _add_neighbours(submission: Submission, lab: Lab, home: PurePosixPath, files: list[File]) -> None:
    """Helper modules and small data files, nearest first, as far as the limits allow."""
    source_room, data_room = _MOST_SOURCE_BYTES, _MOST_DATA_BYTES
    for file in sorted(files, key=lambda file: (file.path.count("/"), file.size)):
        path = PurePosixPath(file.path)
        if file.read is None or not path.is_relative_to(home) or plain(file.path, 200) != file.path:
            continue
        name = path.relative_to(home).as_posix()
        if name in lab.settings.files or "\\" in name or ":" in name:
            continue
        if path.suffix == ".py" and file.size <= source_room and (text := _source(file)) is not None:
            submission.sources.setdefault(name, text)
            source_room -= file.size
        elif path.suffix in _DATA_SUFFIXES and file.size <= data_room and len(submission.data) < _MOST_DATA_FILES:
            submission.data[name] = file.read()
            data_room -= file.size
