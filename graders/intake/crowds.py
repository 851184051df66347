"""Tells several people's work from one person's, in a download of no known layout."""

import re
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from graders.config.lab import Lab
from graders.errors import UserError
from graders.intake.archives import is_archive
from graders.intake.files import WRONG_KINDS, Contents, assemble, expected_name, has_most_functions, is_untouched
from graders.intake.imports import Mentions
from graders.intake.listing import File
from graders.intake.notebooks.reading import is_notebook

_MOST_FILES_READ = 30
_MOST_SUBMISSIONS_READ = 9
_CROWD = 3  # a student often keeps one older version, and seldom two
_VERSION_WORDS = ("old", "new", "final", "backup", "copy", "draft", "v", "of", "checkpoint")


def solutions_in(lab: Lab, files: list[File]) -> list[File]:
    """The files that would be graded as the lab's last file if each came alone, without untouched starters."""
    name = lab.settings.files[-1]
    sources = sorted(filter(_is_code, files), key=lambda f: not expected_name(f.name, lab))
    found = []
    for file in sources[:_MOST_FILES_READ]:
        text = assemble(lab, "", Contents([file])).sources.get(name)
        is_whole = text is not None and (file.suffix == ".py" or has_most_functions(lab, name, text))
        if text is not None and is_whole and not is_untouched(lab, name, text):
            found.append(file)
    return found


def _is_code(file: File) -> bool:
    return file.suffix == ".py" or is_notebook(file.name)


def is_one_notebook(lab: Lab, files: list[File]) -> bool:
    """Whether these are one person's: a notebook with a solution, perhaps its copies, and helpers that it names."""
    notebooks = [file for file in files if is_notebook(file.name)]
    if not notebooks or not _are_versions(notebooks) or not solutions_in(lab, notebooks):
        return False
    if any(is_archive(file.name) or file.suffix in WRONG_KINDS for file in files):
        return False
    mentions = Mentions(assemble(lab, "", Contents(notebooks)).sources.values())
    others = [file for file in files if file.suffix == ".py" and file.path not in mentions]
    return _are_versions([*notebooks, *others])


def is_one_file_each(lab: Lab, files: list[File]) -> bool:
    """Whether these are like alice.py and bob.py: whole solutions under different names, with no helpers."""
    lab_files = [file for file in files if expected_name(file.name, lab)]
    others = [file for file in files if file.suffix == ".py" and file not in lab_files][:_MOST_FILES_READ]
    notebooks = [file for file in files if is_notebook(file.name)]
    if len(others) < 2 and len(notebooks) + len(others) >= 2 and not solutions_in(lab, lab_files):
        solutions = solutions_in(lab, [*notebooks, *others])
        return len(solutions) >= 2 and not _are_versions(solutions)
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
            "If this is one student's work, give it the .py file or notebook to grade."
        )


def _crowd(lab: Lab, files: list[File]) -> list[File]:
    """The solutions among these files, if they seem to be by several people."""
    # Beside a solution in plain Python, notebooks are reports.
    solutions = solutions_in(lab, [file for file in files if file.suffix == ".py"]) or solutions_in(lab, files)
    if not solutions and not any(file.suffix == ".py" for file in files):
        solutions = [file for file in files if is_notebook(file.name)]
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
    name = re.sub(r"\.py$|( ?\(\d\))?\.ipynb$", "", path.lower())
    without_versions = re.sub(rf"(?<![a-z])({'|'.join(_VERSION_WORDS)})[ _-]?\d{{1,2}}(?!\d)", r"\1", name)
    return set(re.findall(r"[^\W_]+", without_versions))
