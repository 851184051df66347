"""Finds pairs of submissions with much the same code, using copydetect's fingerprints.

Names, comments and layout do not count. Nor does what is in the starter or the textbook, or common in the class.
Submissions are also compared with outside code: the reference, the samples and earlier years' work.
"""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

import numpy as np
from copydetect.utils import filter_code, hashed_kgrams
from numpy.typing import NDArray

_STRETCH = 16  # characters of filtered code in one fingerprint, in which a name is one character
_FEWEST_SHARED = 60
_LEAST_SHARE = 0.75
_FEWEST_STATEMENTS = 6  # fewer can be the one right way to write a short function
_LEAST_WORD_FOR_WORD = 0.9
_COMMON_SHARE = 0.25
_COMMON_COUNT = 10
_MOST_CHARACTERS = 100_000

T = TypeVar("T")
Counts = NDArray[np.intp]
Line = tuple[str, int]  # a file, and a line number
Span = tuple[int, int]  # a first and a last line


@dataclass
class Pair:
    first: int
    second: int
    share: float  # of the shorter one's own code; for a copy that is word for word, of the original's
    ignored: set[int]
    is_word_for_word: bool = False

    def lines(self, codes: list["Code"]) -> list[set[Line]]:
        """The lines that match, in the first and in the second."""
        both = codes[self.first], codes[self.second]
        shared = (both[0].places.keys() & both[1].places.keys()) - self.ignored
        return [code.lines(shared) for code in both]


class Code:
    def __init__(self, sources: Mapping[str, str]) -> None:
        self.places: dict[int, list[tuple[str, int, int]]] = {}  # for each fingerprint: file, first and last line
        self.statements: set[str] = set()  # in a standard layout, with their names
        room = _MOST_CHARACTERS
        for file, source in sources.items():
            lines = _lines(source[:room])
            self.statements.update(line for _, line in lines)
            for block in _blocks(lines):
                spans = [span for span, text in block for _ in text]
                for start, mark in enumerate(hashed_kgrams("".join(text for _, text in block), _STRETCH).tolist()):
                    self.places.setdefault(mark, []).append((file, spans[start][0], spans[start + _STRETCH - 1][1]))
            room = max(0, room - len(source))

    def lines(self, marks: Iterable[int]) -> set[Line]:
        return {(file, n) for mark in marks for file, first, last in self.places[mark] for n in range(first, last + 1)}


def similar_pairs(codes: list[Code], given: list[Code], outside: Sequence[Code] = ()) -> list[Pair]:
    """The pairs that share much code, closest first. `given` is the starter and then the textbook, which do not count.

    A pair's `second` may be an index into `[*codes, *outside]`. A submission is paired with one outside code at most.
    """
    ignored = {mark for code in given for mark in code.places} | _common(codes) | _common(outside)
    own = [code.places.keys() - ignored for code in (*codes, *outside)]
    pairs = []
    for first, others, shared, sizes in _overlaps(own[: len(codes)], own, _FEWEST_SHARED):
        shares = shared / np.minimum(sizes, len(own[first]))
        for other, share in zip(others, shares.tolist(), strict=True):
            if other > first and share >= _LEAST_SHARE:
                pairs.append(Pair(first, other, share, ignored))
    from_outside = [*_word_for_word(codes, given[0], outside), *(pair for pair in pairs if pair.second >= len(codes))]
    origins: dict[int, Pair] = {}
    for pair in sorted(from_outside, key=lambda pair: (not pair.is_word_for_word, -pair.share)):
        origins.setdefault(pair.first, pair)
    # Twenty copies of the reference are twenty findings, and not two hundred.
    source = {first: pair.second for first, pair in origins.items()}
    inside = [pair for pair in pairs if pair.second < len(codes)]
    inside = [pair for pair in inside if pair.first not in source or source[pair.first] != source.get(pair.second)]
    return sorted([*origins.values(), *inside], key=lambda pair: -pair.share)


def _word_for_word(codes: list[Code], starter: Code, outside: Sequence[Code]) -> Iterator[Pair]:
    """Copies with the names unchanged. These count however many have made one, and however like the textbook."""
    inner = [code.statements - starter.statements for code in codes]
    outer = [code.statements - starter.statements for code in outside]
    ignored = set(starter.places)
    for first, others, shared, sizes in _overlaps(inner, outer, _FEWEST_STATEMENTS):
        for other, share in zip(others, (shared / sizes).tolist(), strict=True):
            if share >= _LEAST_WORD_FOR_WORD:
                yield Pair(first, len(codes) + other, share, ignored, is_word_for_word=True)


def _common(codes: Sequence[Code]) -> set[int]:
    counts = Counter(mark for code in codes for mark in code.places)
    most = max(_COMMON_COUNT, _COMMON_SHARE * len(codes))
    return {mark for mark, count in counts.items() if count > most}


def _overlaps(
    firsts: Sequence[Set[T]], seconds: Sequence[Set[T]], fewest: int
) -> Iterator[tuple[int, list[int], Counts, Counts]]:
    """For each of `firsts`: its index, the `seconds` that share `fewest` or more with it, how many, and their sizes."""
    holders: dict[T, list[int]] = {}
    for index, items in enumerate(seconds):
        for item in items:
            holders.setdefault(item, []).append(index)
    arrays = {item: np.array(indexes) for item, indexes in holders.items()}
    sizes = np.array([len(items) for items in seconds])
    for first, items in enumerate(firsts):
        held = [arrays[item] for item in items if item in arrays]
        if len(held) >= fewest:
            shared = np.bincount(np.concatenate(held))
            others = np.flatnonzero(shared >= fewest)
            yield first, others.tolist(), shared[others], sizes[others]


def _lines(source: str) -> list[tuple[Span, str]]:
    try:
        return list(_statements(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return [((number, number), line.strip()) for number, line in enumerate(source.split("\n"), 1)]


def _blocks(lines: list[tuple[Span, str]]) -> list[list[tuple[Span, str]]]:
    """Filtered code, one function at a time, so that their order does not matter."""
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
