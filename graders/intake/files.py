"""Picks the lab's files, their helpers and their data out of everything that a student handed in."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

from graders.config.lab import Lab
from graders.config.starters import starter
from graders.intake.listing import LARGEST_SOURCE, MOST_FILES, File, FileInNotebook, Refused
from graders.intake.neighbours import COPY_MARK, Neighbours, source_of
from graders.intake.notebooks.definitions import asked_for, has_other_constants, own_versions, work_in
from graders.intake.notebooks.exports import is_export
from graders.intake.notebooks.finding import Notebooks, notebooks_in
from graders.intake.notebooks.parts import cells_not_run, redefinitions, split
from graders.intake.notebooks.reading import Cell, Running, label
from graders.intake.notebooks.script import Notebook
from graders.intake.untouched import has_work, is_same_code
from graders.intake.weights import candidates, take_weights
from graders.submission import Submission
from graders.text.untrusted import plain
from reports.cells import is_from_notebook, passages
from reports.model import Flag, Note

_MOST_CANDIDATES = 20
WRONG_KINDS = {
    ".java": "is Java, and this lab is graded in Python. Hand in",
    ".rar": "is a RAR archive, which cannot be opened here. Hand in a zip with",
    ".7z": "is a 7z archive, which cannot be opened here. Hand in a zip with",
}


@dataclass
class Contents:
    """One student's files, with archives opened."""

    files: list[File]
    refusals: list[str] = field(default_factory=list)
    named: str = ""  # the path of the one that the user asked for, where the others only come along


class _Candidate(NamedTuple):
    """Code that could be one of the lab's files."""

    file: File
    text: str
    notebook: Notebook | None = None  # whose script it is

    def is_in(self, paths: Collection[str]) -> bool:
        return (self.file.notebook if isinstance(self.file, FileInNotebook) else self.file).path in paths

    def repeats(self, other: "_Candidate") -> bool:
        return self.text == other.text or (is_from_notebook(self.text) and is_same_code(self.text, other.text))


def expected_name(path: str, lab: Lab) -> str | None:
    """The lab's file that this path stands for, whatever its case, separators and copy number."""
    folders, _, name = path.lower().rpartition("/")
    namesakes = [file for file in lab.settings.files if _bare(PurePosixPath(file).name) == _bare(name)]
    in_their_folder = [
        file for file in namesakes if f"/{folders}/".endswith(f"/{file}".lower().rpartition("/")[0] + "/")
    ]
    return max(in_their_folder or namesakes, key=len, default=None)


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
    notebooks = notebooks_in(contents.files, lab_starters(lab))
    chosen = {}
    for name in lab.settings.files:
        if candidate := _choose(lab, name, contents, notebooks, picked or [contents.named], submission):
            chosen[name] = candidate
            submission.sources[name] = candidate.text
    for notebook in dict.fromkeys(one.notebook for one in chosen.values() if one.notebook):
        names = [name for name, one in chosen.items() if one.notebook is notebook]
        _take_notebook(lab, notebook, names, contents, submission)
    for name in lab.settings.weights:
        take_weights(name, contents.files, submission)
    if not submission.missing:
        submission.notes += [Note("files.refused", reason) for reason in contents.refusals[:5]]
    weights = {file.path for name in lab.settings.weights for file in candidates(name, contents.files)}
    others = [file for file in notebooks.helpers(contents.files, submission.sources) if file.path not in weights]
    neighbours = Neighbours(submission, lab.settings.files, others)
    for home in dict.fromkeys(_home(name, one) for name, one in chosen.items()):
        neighbours.add(home)
    neighbours.add_from_the_starter(_starter(lab))
    return submission


def _home(name: str, chosen: _Candidate) -> PurePosixPath:
    """The folder from which the lab's files have their paths."""
    path = PurePosixPath(chosen.file.path)
    folder = PurePosixPath(name).parent
    is_in_its_folder = f"/{path.parent}".lower().endswith(f"/{folder}".lower())
    return path.parents[len(folder.parts)] if is_in_its_folder and not chosen.notebook else path.parent


def _choose(
    lab: Lab, name: str, contents: Contents, notebooks: Notebooks, picked: Collection[str], submission: Submission
) -> _Candidate | None:
    files = notebooks.plain_files(contents.files)
    files.sort(key=lambda file: (file.path.count("/"), file.name != PurePosixPath(name).name, file.path))
    named = [file for file in files if expected_name(file.path, lab) == name]
    found = _texts(named)
    blank = _starter(lab)[name]
    is_worked_on = any(has_work(one.text, blank) for one in found)
    found += _under_other_names(lab, name, files, picked, only_namesakes=is_worked_on)
    scripts = [_Candidate(one.file, one.script, one) for one in notebooks.that_define(blank)]
    # An export under the lab's own name comes before the notebook that it was made of, as a plain file does.
    scripts.sort(key=lambda one: expected_name(one.file.path, lab) != name)
    if not found and not scripts:
        submission.missing[name] = _unusable(named[0]) if named else _absent(name, blank, contents, notebooks)
        return None
    edited = _with_work(name, blank, found, scripts)
    if notebooks.problems and (not edited or edited[0].notebook):
        submission.notes += [Note("files.unreadable", problem) for problem in notebooks.problems[:5]]
        submission.flags.append(Flag("unreadable-notebook", f"{notebooks.problems[0]} It may have the work."))
    edited = edited or [one for one in found if not is_same_code(one.text, blank)]
    edited = edited or [one for one in scripts if has_other_constants(one.text, blank)]
    if len(named) > _MOST_CANDIDATES:
        message = f"{len(named)} files are named like {name}. Only the {_MOST_CANDIDATES} least nested were looked at."
        submission.notes.append(Note("files.left-out", message))
        submission.flags.append(Flag("file-left-out", message))
    chosen_by_staff = [one for one in (*found, *scripts) if one.is_in(picked)]
    # An untouched class in a notebook is still the one that the notebook's other classes use.
    unstarted = [one for one in scripts if any(work_in(one.text, other) for other in lab_starters(lab).values())]
    versions: list[_Candidate] = []
    for one in chosen_by_staff or edited or [*unstarted, *found, *scripts][:1]:
        if not any(map(one.repeats, versions)):
            versions.append(one)
    chosen = versions[0]
    if len(versions) > 1:
        paths = ", ".join(one.file.shown for one in versions)
        message = f"Several files could be {name}: {paths}. The first was graded."
        submission.flags.append(Flag("ambiguous-file", f"{message} `grade --only ID --use FILE` takes another."))
        submission.notes.append(Note("files.several", message))
    elif chosen.file not in named and not chosen.notebook:
        shown = chosen.file.shown
        submission.notes.append(Note("files.renamed", f"{shown} was graded as {name}."))
        if not chosen_by_staff and not is_export(chosen.text):
            submission.flags.append(Flag("renamed-file", f"{shown} has the functions of {name}, and stood in."))
    return chosen


def _with_work(name: str, blank: str, files: list[_Candidate], scripts: list[_Candidate]) -> list[_Candidate]:
    """The files that have work, and then the notebooks that have other work than the first of them all."""
    found = [one for one in files if has_work(one.text, blank)]
    for one in scripts:
        if one.notebook and one.notebook.adds_to(name, found[0].text if found else blank, blank):
            found.append(one)
    # A student who checks from within a kernel means its code, whatever lies beside it.
    return sorted(found, key=lambda one: not isinstance(one.file, Running))


def _take_notebook(lab: Lab, notebook: Notebook, names: list[str], contents: Contents, submission: Submission) -> None:
    """Puts the notebook's parts in the place of these files of the lab's."""
    imported = []
    for name in filter(notebook.imports, names):
        # It builds on a file that it then takes the place of.
        files = [*contents.files, *notebook.written_files()]
        found = _texts([file for file in files if expected_name(file.path, lab) == name])
        blank = _starter(lab)[name]
        if found:
            imported += [
                Cell(passage.origin, passage.text) for passage in passages(label(found[0].file), found[0].text)
            ]
        elif set(asked_for(blank)) - {one.name for one in own_versions(notebook.script, blank)}:
            message = f"{notebook.file.shown} imports {name}, which was not handed in."
            submission.notes.append(Note("files.left-out", message))
            submission.flags.append(Flag("file-left-out", message))
    starters = {name: _starter(lab)[name] for name in submission.sources}
    submission.sources |= split(notebook, names, starters, imported)
    remarks = [remark for name in names for remark in redefinitions(notebook, starters[name])]
    for remark in (*remarks, *cells_not_run(notebook, [starters[name] for name in names])):
        if isinstance(remark, Flag):
            submission.flags.append(remark)
        else:
            submission.notes.append(remark)


def lab_starters(lab: Lab) -> dict[str, str]:
    return {name: _starter(lab)[name] for name in lab.settings.files}


@cache
def _starter(lab: Lab) -> dict[str, str]:
    return starter(lab)


def is_untouched(lab: Lab, name: str, source: str) -> bool:
    blank = _starter(lab)[name]
    if is_from_notebook(source):  # it has the starter's definitions, among cells of its own
        return not work_in(source, blank) and not has_other_constants(source, blank)
    return is_same_code(source, blank)


def _under_other_names(
    lab: Lab, name: str, files: list[File], picked: Collection[str], *, only_namesakes: bool
) -> list[_Candidate]:
    """Files with two thirds of the starter's functions. If it has fewer than 3, the name must fit too."""
    wanted = _functions(_starter(lab)[name])
    stem = _bare(PurePosixPath(name).name).removesuffix("py")
    only_namesakes = only_namesakes or len(wanted) < 3
    others = [
        file
        for file in files
        if file.suffix == ".py"
        and not expected_name(file.path, lab)
        and all(file.name != PurePosixPath(given).name for given in _starter(lab))
        and (not only_namesakes or file.path in picked or stem in _bare(file.name))
    ]
    return [
        one
        for one in _texts(others)
        if has_most_functions(lab, name, one.text) or (one.file.path in picked and len(lab.settings.files) == 1)
    ]


def has_most_functions(lab: Lab, name: str, source: str) -> bool:
    wanted = _functions(_starter(lab)[name])
    return 3 * len(wanted & _functions(source)) >= 2 * len(wanted) > 0


def _functions(source: str) -> set[str]:
    return set(re.findall(r"^[ \t]*def (\w+)", source, re.MULTILINE))


def _texts(files: list[File]) -> list[_Candidate]:
    return [_Candidate(file, text) for file in files[:_MOST_CANDIDATES] if (text := source_of(file)) is not None]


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


def _absent(name: str, blank: str, contents: Contents, notebooks: Notebooks) -> str:
    files = contents.files
    if contents.refusals:
        return contents.refusals[0]
    if not files:
        return f"{name} is missing: the submission is empty."
    if notebooks.problems:
        return notebooks.problems[0]
    if notebooks.readable:
        shown = notebooks.readable[0].file.shown
        return f"{name} is missing, and {shown} defines none of {', '.join(asked_for(blank))}."
    if wrong := next((file for file in files if file.suffix in WRONG_KINDS), None):
        return f"{wrong.shown} {WRONG_KINDS[wrong.suffix]} {name}."
    names = ", ".join(file.shown for file in files[:8]) + (", …" if len(files) > 8 else "")
    return f"{name} is missing. The submission holds: {names}."
