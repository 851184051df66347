"""A folder on the disk and a folder in a download look alike from here."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from graders.destinations.kinds import is_own_output
from graders.intake.archives import screened, unpacked
from graders.intake.files import Contents
from graders.intake.listing import File, Refused, file_at, files_in, is_ignored


@dataclass
class Node:
    name: str
    files: Callable[[], list[File]]  # a folder's, by their path within it; or the file itself
    children: Callable[[], list["Node"]] | None = None  # None for a file
    is_archived: bool = False

    def renamed(self, name: str) -> "Node":
        """A file, without what a platform put before its name."""
        return replace(self, name=name, files=lambda: [replace(file, path=name) for file in self.files()])


def on_disk(path: Path, skip: Path | None = None) -> Node:
    if not path.is_dir():
        return Node(path.name, lambda: [file_at(path, path.name)])

    def children() -> list[Node]:
        inside = sorted(child for child in path.iterdir() if not is_ignored(child.name) and child.resolve() != skip)
        return [on_disk(child, skip) for child in inside if not is_own_output(child)]

    return Node(path.name, partial(files_in, path, skip=skip), children)


def in_archive(members: list[File]) -> list[Node]:
    folders: dict[str, list[File]] = {}
    nodes = []
    for member in members:
        top, slash, rest = member.path.partition("/")
        if is_ignored(top):
            continue
        if slash:
            # A path that starts outside the archive keeps its start, so that screening refuses it.
            folders.setdefault(top or "/", []).append(member if top in ("", "..") else replace(member, path=rest))
        else:
            nodes.append(Node(top, [member].copy, None, is_archived=True))
    nodes += [Node(name, files.copy, partial(in_archive, files), is_archived=True) for name, files in folders.items()]
    return sorted(nodes, key=lambda node: node.name)


def contents_of(nodes: list[Node]) -> Contents:
    files = [file for node in nodes for file in node.files()]
    try:
        return Contents(*unpacked(screened(files) if any(node.is_archived for node in nodes) else files))
    except Refused as reason:
        return Contents([], [f"The submission was refused: {reason}."])
