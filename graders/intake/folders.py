"""Finds the submissions in a folder, an archive or a platform's download."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath

from graders.config.lab import Lab
from graders.errors import UserError
from graders.intake.archives import download_members, is_archive, without_archive_suffix
from graders.intake.crowds import is_one_file_each, is_one_notebook, refuse_crowds, solutions_in
from graders.intake.documents import documents_in
from graders.intake.files import WRONG_KINDS, Contents, assemble, expected_name
from graders.intake.listing import Refused, file_at, files_in
from graders.intake.nodes import Node, contents_of, in_archive, on_disk
from graders.intake.notebooks.reading import is_notebook
from graders.intake.platforms import Origin, Parcel, recognised
from graders.intake.roster import Person
from graders.submission import Submission
from graders.text.untrusted import plain

_MOST_WRAPPERS = 4


@dataclass
class Entry:
    """A submission that has not been read yet."""

    lab: Lab
    id: str
    contents: Callable[[], Contents]
    origin: Origin

    def read(self) -> Submission:
        return assemble(self.lab, self.id, self.contents())


@dataclass
class Download:
    entries: list[Entry]
    ignored: list[str] = field(default_factory=list)  # files that are nobody's submission


def find_submissions(lab: Lab, path: Path, skip: Path | None = None) -> list[Entry]:
    return find_download(lab, path, skip).entries


def find_download(lab: Lab, path: Path, skip: Path | None = None, roster: Sequence[Person] = ()) -> Download:
    """`path` is a platform's download, one submission if it holds one of the lab's files, or a folder of them."""
    if not path.exists():
        raise UserError(f"{path} does not exist.")
    levels = _levels(path, skip)
    for nodes in levels:
        if not any(_is_lab_file(lab, node) for node in nodes) and (found := recognised(nodes, roster)):
            return _download(lab, *found)
    top = levels[0] if path.is_dir() else levels[-1]
    if _is_class(lab, top, is_folder=path.is_dir()):
        download = _download(lab, {}, top)
    else:
        name = plain(path.resolve().name, 200)
        origin = _origin(name, is_file=path.is_file())
        download = Download([Entry(lab, name, partial(_contents_at, lab, path, skip), origin)])
    if not download.entries:
        raise UserError(f"{path} holds no submission: there is no {lab.settings.files[0]} and no folder in it.")
    if path.is_dir() or is_archive(path.name):
        refuse_crowds(lab, path, [entry.contents for entry in download.entries])
    return download


def read_submission(lab: Lab, path: Path, id: str) -> Submission:
    if not path.exists() and not path.is_symlink():
        raise UserError(f"{path} does not exist.")
    return assemble(lab, id, _contents_at(lab, path))


def _levels(path: Path, skip: Path | None) -> list[list[Node]]:
    """The contents of `path`. While they are a single folder or zip, that one's contents follow."""
    children = on_disk(path, skip).children
    levels = [children() if children else _opened(path)]
    while len(levels[-1]) == 1 and len(levels) <= _MOST_WRAPPERS:
        only = levels[-1][0]
        if only.children:
            levels.append(only.children())
            continue
        if len(levels) == 1 and path.is_dir() and not (path / only.name).is_symlink():
            with suppress(UserError):  # then it is one student's, whose page says what is wrong with it
                levels.append(_opened(path / only.name))
                continue
        break
    return levels


def _opened(path: Path) -> list[Node]:
    try:
        return in_archive(download_members(path)) if is_archive(path.name) else []
    except Refused as reason:
        raise UserError(f"{path} cannot be opened: {reason}.") from None


def _download(lab: Lab, parcels: dict[str, Parcel], rest: list[Node]) -> Download:
    download = Download([Entry(lab, id, partial(contents_of, p.nodes), p.origin) for id, p in parcels.items()])
    taken = set(parcels)
    for node in rest:
        name = plain(node.name, 300)
        suffix = PurePosixPath(node.name).suffix.lower()
        if node.children or is_archive(name) or is_notebook(name) or suffix in WRONG_KINDS:
            nodes = [node]
        elif suffix == ".py" and not _is_lab_file(lab, node):
            nodes = [node.renamed(lab.settings.files[-1])]
        else:
            download.ignored.append(name)
            continue
        origin = _origin(name, is_file=not node.children)
        while name in taken:
            name += " (again)"
        taken.add(name)
        download.entries.append(Entry(lab, name, partial(contents_of, nodes), origin))
    return download


def _origin(name: str, *, is_file: bool) -> Origin:
    stem = without_archive_suffix(name) if is_archive(name) else PurePosixPath(name).stem
    return Origin(key=stem if is_file else name)


def _contents_at(lab: Lab, path: Path, skip: Path | None = None) -> Contents:
    if path.is_file() and path.suffix.lower() == ".py":
        # A lone file is the lab's file whatever its name; beside its namesakes, it brings its helpers along.
        if expected_name(path.name, lab) == path.name:
            return Contents(files_in(path.parent, depth=1))
        return Contents([file_at(path, expected_name(path.name, lab) or lab.settings.files[-1])])
    if path.is_file() and is_notebook(path.name):
        beside = files_in(path.parent, depth=1)
        documents = {file.path for file in documents_in(beside) if file.suffix != ".txt"}
        helpers = [file for file in beside if file.path not in {path.name, *documents}]
        return Contents([file_at(path, path.name), *helpers], named=path.name)
    return contents_of([on_disk(path, skip)])


def _is_lab_file(lab: Lab, node: Node) -> bool:
    """Or the folder that the lab has one in."""
    if node.children:
        return any(file.lower().startswith(f"{node.name.lower()}/") for file in lab.settings.files)
    return bool(expected_name(node.name, lab))


def _is_class(lab: Lab, nodes: list[Node], *, is_folder: bool) -> bool:
    loose = [file for node in nodes if not node.children for file in node.files()]
    if is_folder and not any(_is_lab_file(lab, node) for node in nodes):
        return not is_one_notebook(lab, loose) or any(_has_code(node) for node in nodes if node.children)
    # A starter left beside the students' folders must not turn the class into one submission.
    holders = (node for node in nodes if (node.children or is_archive(node.name)) and _holds_work(lab, node))
    if len(list(islice(holders, 2))) == 2:
        return True
    return is_one_file_each(lab, loose)


def _has_code(node: Node) -> bool:
    return any(
        file.suffix in (".py", *WRONG_KINDS) or is_notebook(file.name) or is_archive(file.name) for file in node.files()
    )


def _holds_work(lab: Lab, node: Node) -> bool:
    files = node.files()
    if any(expected_name(file.name, lab) or is_archive(file.name) for file in files):
        return True
    return bool(solutions_in(lab, files))
