"""Finds pairs of submissions with much the same code, using copydetect's fingerprints.

Names, comments and layout do not count. Nor does what is in the starter or the textbook, or common in the class.
"""

import ast
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import numpy as np
from copydetect.utils import filter_code, hashed_kgrams

_STRETCH = 20  # characters of filtered code in one fingerprint, in which a name is one character
_FEWEST_SHARED = 60
_LEAST_SHARE = 0.75
_COMMON_SHARE, _COMMON_COUNT = 0.25, 10
_MOST_CHARACTERS = 100_000

Line = tuple[str, int]  # a file, and a line number


@dataclass
class Pair:
    first: int
    second: int
    share: float  # of the shorter one's own code
    ignored: set[int]

    def lines(self, codes: list["Code"]) -> list[set[Line]]:
        """The lines that match, in the first and in the second."""
        both = codes[self.first], codes[self.second]
        shared = (both[0].places.keys() & both[1].places.keys()) - self.ignored
        return [code.lines(shared) for code in both]


class Code:
    def __init__(self, sources: Mapping[str, str]) -> None:
        self.places: dict[int, list[tuple[str, int, int]]] = {}  # for each fingerprint: file, first and last line
        room = _MOST_CHARACTERS
        for file, source in sources.items():
            lines = [(number, _filtered(line)) for number, line in _code_lines(source[:room])]
            numbers = [number for number, line in lines for _ in line]
            for start, mark in enumerate(hashed_kgrams("".join(line for _, line in lines), _STRETCH).tolist()):
                self.places.setdefault(mark, []).append((file, numbers[start], numbers[start + _STRETCH - 1]))
            room = max(0, room - len(source))

    def lines(self, marks: Iterable[int]) -> set[Line]:
        return {(file, n) for mark in marks for file, first, last in self.places[mark] for n in range(first, last + 1)}


def similar_pairs(codes: list[Code], given: list[Code]) -> list[Pair]:
    """The closest first."""
    counts = Counter(mark for code in codes for mark in code.places)
    most = max(_COMMON_COUNT, _COMMON_SHARE * len(codes))
    ignored = {mark for code in given for mark in code.places} | {mark for mark, n in counts.items() if n > most}
    own = [code.places.keys() - ignored for code in codes]
    holders: dict[int, list[int]] = {}
    for index, marks in enumerate(own):
        for mark in marks:
            holders.setdefault(mark, []).append(index)
    arrays = {mark: np.array(indexes) for mark, indexes in holders.items()}
    sizes, pairs = np.array([max(1, len(marks)) for marks in own]), []
    for first, marks in enumerate(own):
        if len(marks) < _FEWEST_SHARED:
            continue
        shared = np.bincount(np.concatenate([arrays[mark] for mark in marks]), minlength=len(codes))
        shares = shared / np.minimum(sizes, len(marks))
        close = np.flatnonzero((shared >= _FEWEST_SHARED) & (shares >= _LEAST_SHARE)).tolist()
        pairs += [Pair(first, other, float(shares[other]), ignored) for other in close if other > first]
    return sorted(pairs, key=lambda pair: -pair.share)


def _code_lines(source: str) -> list[tuple[int, str]]:
    """Without docstrings and imports, which are easily changed and much alike."""
    skipped: set[int] = set()
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        for node in ast.walk(ast.parse(source)):
            is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
            if isinstance(node, ast.stmt) and (is_docstring or isinstance(node, ast.Import | ast.ImportFrom)):
                skipped.update(range(node.lineno, (node.end_lineno or 0) + 1))
    return [(number, line.strip()) for number, line in enumerate(source.split("\n"), 1) if number not in skipped]


@cache
def _filtered(line: str) -> str:
    return str(filter_code(line[:500], "", "python")[0])
