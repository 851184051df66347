"""How the pages in a class's folder lead to each other."""

import os
from pathlib import Path
from typing import NamedTuple

from graders.gradebook.grades import Classbook, Record
from graders.gradebook.ledger import Folder
from graders.storage import digest, write_whole
from reports.pages import Link, page_path, staff_path

_RERUNS = "reruns"
_TOURNAMENTS = "store/tournaments"  # a file for each, with the way to its folder


class Links(NamedTuple):
    """Those on one staff page."""

    previous: Link | None
    following: Link | None
    reruns: list[Link]


def staff_links(book: Classbook) -> dict[str, Links]:
    """By the party's id, in the order of the class page."""
    shown = [(record, record.result) for record in book.records if record.result]
    pages = [None, *(Link(result.name or result.id, staff_path(result)) for _, result in shown), None]
    repeated = _repeated_runs(book.folder)
    return {
        result.id: Links(pages[position], pages[position + 2], _rerun_links(record, repeated))
        for position, (record, result) in enumerate(shown)
    }


def note_tournament(folder: Folder, out: Path) -> None:
    way = os.path.relpath(out, folder.path)
    write_whole(folder.path / _TOURNAMENTS / digest(way), way)


def tournament_links(folder: Folder) -> list[Link]:
    noted = {file.read_text(encoding="utf-8") for file in folder.path.glob(f"{_TOURNAMENTS}/[!.]*")}
    inside = {file.parent.name for file in folder.path.glob("*/tournament.json")}
    ways = sorted(way for way in noted | inside if (folder.path / way / "tournament.html").exists())
    return [
        Link(f"Tournament: {Path(way).name}" if ways[1:] else "Tournament", f"{way}/tournament.html") for way in ways
    ]


def rerun_path(id: str, check: str, number: int) -> str:
    return f"{_RERUNS}/{_rerun_stem(id, check)}-{number}.html"


def _rerun_stem(id: str, check: str) -> str:
    return f"{Path(page_path(id)).stem}-{check}"


def _repeated_runs(folder: Folder) -> dict[str, list[int]]:
    """The numbers of the runs that have a page, by the rest of its name."""
    numbers: dict[str, list[int]] = {}
    for file in folder.path.glob(f"{_RERUNS}/*.html"):
        stem, _, number = file.stem.rpartition("-")
        if number.isdecimal():
            numbers.setdefault(stem, []).append(int(number))
    return numbers


def _rerun_links(record: Record, repeated: dict[str, list[int]]) -> list[Link]:
    id = record.party.id
    checks = record.counted.graded.trained if record.counted and repeated else {}
    return [
        Link(f"Run {number} of {check}", rerun_path(id, check, number))
        for check in checks
        for number in sorted(repeated.get(_rerun_stem(id, check), []))
    ]
