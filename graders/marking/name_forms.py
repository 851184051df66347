"""Finds people's names in their own work, as they type them: without accents, run together, or in part."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, pairwise, permutations

from graders.gradebook.names import words

_SHORTEST_ALONE = 3  # a shorter part, such as Li or Do, counts only beside another
_SHORTEST_IN_ANY_CASE = 5  # a shorter part needs its capital, so that Max does not cover max()
_MOST_JOINED = 4  # parts of one name

_WORD = r"[^\W\d_]+"
_WORDS_IN_A_ROW = re.compile(rf"{_WORD}(?:(?:, |[ _'’-]){_WORD})*")
# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ħ": "h"})
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


class NameForms:
    def __init__(self, names: Iterable[str]) -> None:
        self._parts: set[str] = set()
        self._in_any_case: set[str] = set()
        for name in names:
            name = unicodedata.normalize("NFC", name).lower()
            for spelling in (name, name.translate(_SPELT_OUT)):
                parts = [_folded(part) for part in re.findall(_WORD, spelling)]
                self._parts.update(parts)
                self._in_any_case.update(one for one in (*parts, *_joined(parts)) if len(one) >= _SHORTEST_IN_ANY_CASE)

    def replace(self, text: str, cover: str) -> str:
        """`text` is in Unicode's composed form."""
        return _WORDS_IN_A_ROW.sub(lambda row: "".join(self._replaced(row[0], cover)), text)

    def _replaced(self, row: str, cover: str) -> Iterator[str]:
        done = 0
        for is_part, some in groupby(re.finditer(_WORD, row), lambda word: self._is_part(word[0])):
            found = list(some)
            if is_part and self._is_name([word[0] for word in found]):
                yield row[done : found[0].start()] + cover
                done = found[-1].end()
        yield row[done:]

    def _is_part(self, word: str) -> bool:
        return _folded(word) in self._parts or self._has_long_form(word)

    def _has_long_form(self, word: str) -> bool:
        return any(_folded(piece) in self._in_any_case for piece in (word, *_pieces(word)))

    def _is_name(self, parts: list[str]) -> bool:
        if len({_folded(part) for part in parts if len(part) > 1}) > 1:
            return True
        return any(self._has_long_form(part) or _looks_like_a_name(part) for part in parts)


def _looks_like_a_name(word: str) -> bool:
    """Capitalised, or in a script that has no capitals."""
    return len(word) >= _SHORTEST_ALONE and not word[0].islower()


@lru_cache(maxsize=20_000)
def _folded(word: str) -> str:
    return "".join(words(word)).translate(_PLAIN)


def _pieces(word: str) -> list[str]:
    """Of a word such as LovelaceAgent."""
    if word.islower():
        return []
    starts = [index for index in range(1, len(word)) if word[index].isupper() and word[index - 1].islower()]
    return [word[start:end] for start, end in pairwise([0, *starts, len(word)])]


def _joined(parts: list[str]) -> Iterator[str]:
    """As in logins and folders: adalovelace, lovelaceada, alovelace and lovelacea."""
    parts = list(filter(None, parts))
    yield "".join(parts)
    parts = parts[: _MOST_JOINED - 1] + parts[_MOST_JOINED - 1 :][-1:]
    for count in range(2, len(parts) + 1):
        yield from map("".join, permutations(parts, count))
    for part, other in permutations(parts, 2):
        yield from (other[0] + part, part + other[0])
