"""A notebook is graded as a Python script. Comments in the script say where each line came from, and how it was typed.

They begin with MARK, a character that intake removes from all that is handed in. So nobody can type such a comment.
"""

from bisect import bisect_right
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

MARK = "\ufdd0"  # Unicode sets it aside for a program's own use
_SCRIPT = f"#{MARK}script "
_CELL = f"#{MARK}cell "
_TYPED = f"#{MARK}typed "


class Origin(NamedTuple):
    file: str  # as it was handed in
    cell: int  # counted from 1, text cells included; 0 in a file that has no cells
    line: int

    def __str__(self) -> str:
        cell = f", cell {self.cell}" if self.cell else ""
        return f"{self.file}{cell}, line {self.line}"


class Passage(NamedTuple):
    """Consecutive lines of one cell or file, as they were typed."""

    origin: Origin  # of the first line
    start: int  # the number of that line in the script
    text: str


def script_heading(parts: list[str]) -> str:
    """The first line of each of the files that one script is divided among."""
    return f"{_SCRIPT}{', '.join(parts)}"


def cell_heading(origin: Origin) -> str:
    """`origin` is that of the line below."""
    return f"{_CELL}{origin.cell} {origin.line} {origin.file}"


def rewritten(typed: str, code: str = "") -> str:
    """A line that runs as `code`, and is shown as it was typed."""
    return f"{code}{_TYPED}{as_typed(typed)}"


def as_typed(line: str) -> str:
    return line.rpartition(_TYPED)[2]


def is_heading(line: str) -> bool:
    return line.startswith((_SCRIPT, _CELL))


def is_from_notebook(source: str) -> bool:
    return is_heading(source)


def parts_of(file: str, sources: Mapping[str, str]) -> list[str]:
    """This file, and any others of the lab's that were written in the same notebook. They share one namespace."""
    if not sources[file].startswith(_SCRIPT):
        return [file]
    heading = sources[file].partition("\n")[0]
    return [name for name, source in sources.items() if source.startswith(f"{heading}\n")]


def origin_of(file: str, source: str, line: int) -> Origin:
    found = passages(file, source)
    above = bisect_right(found, line, key=lambda passage: passage.start)
    if not above:
        return Origin(file, 0, line)
    origin, start, _ = found[above - 1]
    return origin._replace(line=origin.line + line - start)


@lru_cache(64)
def passages(file: str, source: str) -> list[Passage]:
    """The cells that have any text. A plain Python file is one passage."""
    if not is_from_notebook(source):
        return [Passage(Origin(file, 0, 1), 1, source)]
    cells: list[tuple[Origin, int, list[str]]] = []
    for number, line in enumerate(source.split("\n"), 1):
        if line.startswith(_CELL):
            cell, first_line, name = line.removeprefix(_CELL).split(" ", 2)
            cells.append((Origin(name, int(cell), int(first_line)), number + 1, []))
        elif cells:
            cells[-1][2].append(as_typed(line))
    found = [Passage(origin, start, "\n".join(lines).rstrip()) for origin, start, lines in cells]
    return [passage for passage in found if passage.text]
