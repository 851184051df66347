"""Tells several people's work from one person's, in a download of no known layout."""

import re
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from graders.config.lab import Lab
from graders.errors import UserError
from graders.intake.files import Contents, assemble, expected_name, is_untouched
from graders.intake.listing import File

_MOST_FILES_READ = 30
_MOST_SUBMISSIONS_READ = 9
_CROWD = 3  # a student often keeps one older version, and seldom two
_VERSION_WORDS = ("old", "new", "final", "backup", "copy", "draft", "v")


def solutions_in(lab: Lab, files: list[File]) -> list[File]:
    """The files that would be graded as the lab's last file if each came alone, without untouched starters."""
    name = lab.settings.files[-1]
    sources = sorted((file for file in files if file.suffix == ".py"), key=lambda f: not expected_name(f.name, lab))
    found = []
    for file in sources[:_MOST_FILES_READ]:
        text = assemble(lab, "", Contents([file])).sources.get(name)
        if text is not None and not is_untouched(lab, name, text):
            found.append(file)
    return found


def is_one_file_each(lab: Lab, files: list[File]) -> bool:
    """Whether these are like alice.py and bob.py: whole solutions under different names, with no helpers."""
    lab_files = [file for file in files if expected_name(file.name, lab)]
    others = [file for file in files if file.suffix == ".py" and file not in lab_files][:_MOST_FILES_READ]
    if len(lab.settings.files) > 1 or len(others) < 2 or solutions_in(lab, lab_files) or _are_versions(others):
        return False
    # Someone who has not started hands in the starter, which is no helper either.
    return all(lab.settings.files[0] in assemble(lab, "", Contents([file])).sources for file in others)


def refuse_crowds(lab: Lab, path: Path, submissions: list[Callable[[], Contents]]) -> None:
    """Raises if most submissions seem to hold several people's work. A single odd one is let through."""
    sample = submissions[:_MOST_SUBMISSIONS_READ]
    crowds = [crowd for contents in sample if (crowd := _crowd(lab, contents().files))]
    if 2 * len(crowds) > len(sample):
        names = ", ".join(file.shown for file in crowds[0][:5])
        raise UserError(
            f"{path} seems to hold several people's work where one submission was expected: {names}. "
            "Give `grade` a folder with one folder or file for each student. "
            "If this is one student's work, give it the .py file to grade."
        )


def _crowd(lab: Lab, files: list[File]) -> list[File]:
    """The solutions among these files, if they seem to be by several people."""
    solutions = solutions_in(lab, files)
    if not any(file.suffix == ".py" for file in files):
        solutions = [file for file in files if file.suffix == ".ipynb"]
    if len(solutions) < 2 or _are_versions(solutions):
        return []
    depths = {file.path.count("/") for file in solutions}
    folders = {PurePosixPath(file.path).parent for file in solutions}
    are_side_by_side = len(depths) == 1 and (len(folders) > 1 or not any(expected_name(f.name, lab) for f in solutions))
    return solutions if len(solutions) >= _CROWD or are_side_by_side else []


def _are_versions(files: list[File]) -> bool:
    """Whether the paths differ only by words that people give to their own copies, as in lab6.py and old/lab6_v2.py."""
    paths = [_words(file.path) for file in files]
    shared = set.intersection(*paths)
    return all(word in _VERSION_WORDS for words in paths for word in words - shared)


def _words(path: str) -> set[str]:
    """The words and numbers in a path. Version numbers, as in v2, are left out; others may be student ids."""
    without_versions = re.sub(rf"(?<![a-z])({'|'.join(_VERSION_WORDS)})[ _-]?\d{{1,2}}(?!\d)", r"\1", path.lower())
    return set(re.findall(r"[^\W_]+", without_versions))
