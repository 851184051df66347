"""Finds pairs of submissions with much the same code, using copydetect's fingerprints.

Names, comments and layout do not count. Nor does what is in the starter or the textbook, or common in the class.
"""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
from copydetect.utils import filter_code, hashed_kgrams

_STRETCH = 16  # characters of filtered code in one fingerprint, in which a name is one character
_FEWEST_SHARED = 60
_LEAST_SHARE = 0.75
_COMMON_SHARE = 0.25
_COMMON_COUNT = 10
_MOST_CHARACTERS = 100_000

Line = tuple[str, int]  # a file, and a line number
Span = tuple[int, int]  # a first and a last line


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
            for block in _blocks(source[:room]):
                spans = [span for span, text in block for _ in text]
                for start, mark in enumerate(hashed_kgrams("".join(text for _, text in block), _STRETCH).tolist()):
                    self.places.setdefault(mark, []).append((file, spans[start][0], spans[start + _STRETCH - 1][1]))
            room = max(0, room - len(source))

    def lines(self, marks: Iterable[int]) -> set[Line]:
        return {(file, n) for mark in marks for file, first, last in self.places[mark] for n in range(first, last + 1)}


def similar_pairs(codes: list[Code], given: list[Code]) -> list[Pair]:
    """The pairs that share much code, closest first. Code that is in `given` does not count."""
    counts = Counter(mark for code in codes for mark in code.places)
    most = max(_COMMON_COUNT, _COMMON_SHARE * len(codes))
    ignored = {mark for code in given for mark in code.places} | {mark for mark, n in counts.items() if n > most}
    own = [code.places.keys() - ignored for code in codes]
    holders: dict[int, list[int]] = {}
    for index, marks in enumerate(own):
        for mark in marks:
            holders.setdefault(mark, []).append(index)
    arrays = {mark: np.array(indexes) for mark, indexes in holders.items()}
    sizes = np.array([max(1, len(marks)) for marks in own])
    pairs = []
    for first, marks in enumerate(own):
        if len(marks) < _FEWEST_SHARED:
            continue
        shared = np.bincount(np.concatenate([arrays[mark] for mark in marks]), minlength=len(codes))
        shares = shared / np.minimum(sizes, len(marks))
        close = np.flatnonzero((shared >= _FEWEST_SHARED) & (shares >= _LEAST_SHARE)).tolist()
        pairs += [Pair(first, other, float(shares[other]), ignored) for other in close if other > first]
    return sorted(pairs, key=lambda pair: -pair.share)


def _blocks(source: str) -> list[list[tuple[Span, str]]]:
    """Filtered code, one function at a time, so that their order does not matter."""
    try:
        lines = list(_statements(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        lines = [((number, number), line.strip()) for number, line in enumerate(source.split("\n"), 1)]
    blocks: list[list[tuple[Span, str]]] = [[]]
    for span, line in lines:
        if line.startswith(("def ", "class ", "if __name__")):
            blocks.append([])
        blocks[-1].append((span, _filtered(line)))
    return blocks


def _statements(parent: ast.AST) -> Iterator[tuple[Span, str]]:
    """Each statement in a standard layout, without docstrings and imports, which are easily changed."""
    for node in ast.iter_child_nodes(parent):
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if isinstance(node, ast.stmt) and not is_docstring and not isinstance(node, ast.Import | ast.ImportFrom):
            last = node.lineno if hasattr(node, "body") else node.end_lineno or node.lineno
            yield (node.lineno, last), ast.unparse(node).partition("\n")[0]
        if not isinstance(node, ast.expr):
            yield from _statements(node)


@cache
def _filtered(line: str) -> str:
    return str(filter_code(line[:500], "", "python")[0])
