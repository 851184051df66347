"""Picks the lab's files, their helpers and their data out of everything that a student handed in."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import PurePosixPath

from graders.config.lab import Lab
from graders.config.starters import starter
from graders.intake.listing import MOST_FILES, File, Refused
from graders.intake.neighbours import COPY_MARK, LARGEST_SOURCE, Neighbours, source_of
from graders.intake.untouched import has_work, is_same_code
from graders.submission import Submission
from graders.text.untrusted import plain
from reports.model import Flag, Note

_MOST_CANDIDATES = 20
WRONG_KINDS = {
    ".ipynb": "is a notebook, and notebooks are not graded. Hand in the code as",
    ".java": "is Java, and this lab is graded in Python. Hand in",
    ".rar": "is a RAR archive, which cannot be opened here. Hand in a zip with",
    ".7z": "is a 7z archive, which cannot be opened here. Hand in a zip with",
}


@dataclass
class Contents:
    """One student's files, with archives opened."""

    files: list[File]
    refusals: list[str] = field(default_factory=list)


def expected_name(name: str, lab: Lab) -> str | None:
    """The lab's file that this name stands for, whatever its case, separators and copy number."""
    bare = _bare(name)
    return next((file for file in lab.settings.files if _bare(file) == bare), None)


@lru_cache(1024)
def _bare(name: str) -> str:
    unmarked = COPY_MARK.sub("", name[-255:].lower())
    return re.sub(r"[\W_]", "", re.sub(r"\.py\.(py|txt)$", ".py", unmarked))


def assemble(lab: Lab, id: str, contents: Contents, picked: Collection[str] = ()) -> Submission:
    """Builds the submission. `picked` has the paths that staff chose where several files could be graded."""
    if len(contents.files) > MOST_FILES:
        contents = Contents([], [f"The submission has more than {MOST_FILES} files."])
    submission = Submission(id)
    submission.flags += [Flag("refused", reason) for reason in contents.refusals[:5]]
    homes = []
    for name in lab.settings.files:
        if chosen := _choose(lab, name, contents, picked, submission):
            homes.append(PurePosixPath(chosen.path).parent)
    if not submission.missing:
        submission.notes += [Note("files.refused", reason) for reason in contents.refusals[:5]]
    neighbours = Neighbours(submission, lab.settings.files, contents.files)
    for home in dict.fromkeys(homes):
        neighbours.add(home)
    return submission


def _choose(lab: Lab, name: str, contents: Contents, picked: Collection[str], submission: Submission) -> File | None:
    files = sorted(contents.files, key=lambda file: (file.path.count("/"), file.name != name, file.path))
    named = [file for file in files if expected_name(file.name, lab) == name]
    found = _texts(named)
    blank = _starter(lab)[name]
    is_worked_on = any(has_work(text, blank) for _, text in found)
    found += _under_other_names(lab, name, files, picked, only_namesakes=is_worked_on)
    if not found:
        submission.missing[name] = _unusable(named[0]) if named else _absent(name, contents)
        return None
    edited = [(file, text) for file, text in found if has_work(text, blank)]
    edited = edited or [(file, text) for file, text in found if not is_same_code(text, blank)]
    if len(named) > _MOST_CANDIDATES:
        message = f"{len(named)} files are named like {name}. Only the {_MOST_CANDIDATES} least nested were looked at."
        submission.notes.append(Note("files.left-out", message))
        submission.flags.append(Flag("file-left-out", message))
    chosen_by_staff = [(file, text) for file, text in found if file.path in picked]
    versions: dict[str, File] = {}
    for file, text in chosen_by_staff or edited or found[:1]:
        versions.setdefault(text, file)
    text, chosen = next(iter(versions.items()))
    if len(versions) > 1:
        paths = ", ".join(file.shown for file in versions.values())
        message = f"Several files could be {name}: {paths}. The first was graded."
        submission.flags.append(Flag("ambiguous-file", f"{message} `grade --only ID --use FILE` takes another."))
        submission.notes.append(Note("files.several", message))
    elif chosen not in named:
        submission.notes.append(Note("files.renamed", f"{chosen.shown} was graded as {name}."))
        if not chosen_by_staff:
            submission.flags.append(Flag("renamed-file", f"{chosen.shown} has the functions of {name}, and stood in."))
    submission.sources[name] = text
    return chosen


@cache
def _starter(lab: Lab) -> dict[str, str]:
    return starter(lab)


def is_untouched(lab: Lab, name: str, source: str) -> bool:
    return is_same_code(source, _starter(lab)[name])


def _under_other_names(
    lab: Lab, name: str, files: list[File], picked: Collection[str], *, only_namesakes: bool
) -> list[tuple[File, str]]:
    """Files with two thirds of the starter's functions. If it has fewer than 3, the name must fit too."""
    wanted = _functions(_starter(lab)[name])
    stem = _bare(name).removesuffix("py")
    only_namesakes = only_namesakes or len(wanted) < 3
    others = [
        file
        for file in files
        if file.suffix == ".py"
        and not expected_name(file.name, lab)
        and file.name not in _starter(lab)
        and (not only_namesakes or file.path in picked or stem in _bare(file.name))
    ]
    return [
        (file, text)
        for file, text in _texts(others)
        if 3 * len(wanted & _functions(text)) >= 2 * len(wanted) > 0
        or (file.path in picked and len(lab.settings.files) == 1)
    ]


def _functions(source: str) -> set[str]:
    return set(re.findall(r"^[ \t]*def (\w+)", source, re.MULTILINE))


def _texts(files: list[File]) -> list[tuple[File, str]]:
    return [(file, text) for file in files[:_MOST_CANDIDATES] if (text := source_of(file)) is not None]


def _unusable(file: File) -> str:
    if file.read is None:
        return f"{file.shown} is a link or a special file. Hand in the file itself."
    if file.size > LARGEST_SOURCE:
        return f"{file.shown} has {file.size:,} bytes, and the limit for a source file is {LARGEST_SOURCE:,}."
    try:
        file.read()
    except (Refused, OSError) as reason:
        return f"{file.shown} cannot be read: {plain(str(reason), 200)}."
    return f"{file.shown} cannot be read as text. Save it as plain text, in UTF-8."


def _absent(name: str, contents: Contents) -> str:
    files = contents.files
    if contents.refusals:
        return contents.refusals[0]
    if not files:
        return f"{name} is missing: the submission is empty."
    if wrong := next((file for file in files if file.suffix in WRONG_KINDS), None):
        return f"{wrong.shown} {WRONG_KINDS[wrong.suffix]} {name}."
    names = ", ".join(file.shown for file in files[:8]) + (", …" if len(files) > 8 else "")
    return f"{name} is missing. The submission holds: {names}."
