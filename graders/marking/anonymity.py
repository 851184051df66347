"""Keeps a party's names off the screen, for marking without knowing whose work it is."""

import re
import unicodedata

from graders.gradebook.grades import Classbook
from graders.gradebook.groups import Party
from graders.marking.live_class import key_of
from graders.marking.name_forms import NameForms

_COVER = "[hidden]"
_SHORTEST_ID = 4  # a shorter one is too often some other number or word
_EMBEDDED = re.compile(r"(;base64,[A-Za-z0-9+/=]+)")  # a picture, in which any short name occurs by chance
# Paths in a notebook's outputs have the student's login on their own machine.
_HOME = re.compile(r"""(/home/|/Users/|:\\{1,2}Users\\{1,2})[^/\\\s"'<>]+""")


def title_of(party: Party, is_hidden: bool) -> str:
    if is_hidden:
        return f"Student {key_of(party.id)[:6].upper()}"
    return party.name or party.id


class Cover:
    """Covers the party's names, ids, emails and file names in a text. It changes nothing unless names are hidden."""

    def __init__(self, book: Classbook, party: Party, is_hidden: bool) -> None:
        self.is_hidden = is_hidden
        names = _names(party) if is_hidden else []
        self._names = NameForms(names)
        self._exact = _exact_forms(party, names, book.ledger.files) if is_hidden else ""

    def __call__(self, text: str) -> str:
        if not self.is_hidden:
            return text
        pieces = _EMBEDDED.split(text)
        pieces[::2] = map(self._covered, pieces[::2])
        return "".join(pieces)

    def _covered(self, text: str) -> str:
        text = re.sub(self._exact, _COVER, unicodedata.normalize("NFC", text))
        return _HOME.sub(rf"\1{_COVER}", self._names.replace(text, _COVER))

    def everywhere(self, value: object) -> object:
        """Covers each text in lists and dicts."""
        if isinstance(value, dict):
            return {name: self.everywhere(part) for name, part in value.items()}
        if isinstance(value, list | tuple):
            return [self.everywhere(part) for part in value]
        return self(value) if isinstance(value, str) else value


def _names(party: Party) -> list[str]:
    origins = [hand_in.origin for hand_in in party.hand_ins]
    listed = [member for origin in origins for member in (*origin.members, *origin.declared)]
    names = [party.name, *(one.name for one in party.members), *(one.name for one in listed)]
    return names + [origin.name for origin in origins]


def _exact_forms(party: Party, names: list[str], lab_files: list[str]) -> str:
    """A pattern for ids, emails, logins, file names and whole names, which tries the longest first."""
    origins = [hand_in.origin for hand_in in party.hand_ins]
    listed = [member for origin in origins for member in (*origin.members, *origin.declared)]
    ids = [party.id, *(origin.key for origin in origins)]
    ids += [id for one in party.members for id in (one.id, one.email, *one.ids, *one.others)]
    ids += [id for one in listed for id in (one.id, one.email)]
    ids += [id.partition("@")[0] for id in ids]
    paths = [path for hand_in in party.hand_ins for path in hand_in.listing]
    files = {name for path in paths for name in (path, path.rpartition("/")[2])} - set(lab_files)

    texts = {text for text in (*ids, *files) if len(text) >= _SHORTEST_ID} | {name for name in names if name[1:]}
    texts = {unicodedata.normalize("NFC", text) for text in texts}
    return "|".join(_pattern(text) for text in sorted(texts, key=len, reverse=True)) or "(?!)"


def _pattern(text: str) -> str:
    if unicodedata.east_asian_width(text[0]) == "W":  # written without spaces between words
        return " ?".join(map(re.escape, text.split()))
    is_short_name = len(text) <= _SHORTEST_ID and text.istitle()  # Max is no reason to cover max()
    spelling = re.escape(text) if is_short_name else f"(?i:{re.escape(text)})"
    return rf"(?<![^\W_]){spelling}(?![^\W_])"
