"""Keeps a party's names off the screen, for marking without knowing whose work it is."""

import re

from graders.gradebook.grades import Classbook
from graders.gradebook.groups import Party
from graders.marking.live_class import key_of

_COVER = "[hidden]"
_SHORTEST_ID = 4  # a shorter one is too often some other number or word
_SHORTEST_PART = 3  # of a name
_SHORTEST_IN_ANY_CASE = 5  # a shorter part needs its capital, so that Max does not cover max()


def title_of(party: Party, is_hidden: bool) -> str:
    if is_hidden:
        return f"Student {key_of(party.id)[:6].upper()}"
    return party.name or party.id


class Cover:
    """Covers the party's names, ids, emails and file names in a text. It changes nothing unless names are hidden."""

    def __init__(self, book: Classbook, party: Party, is_hidden: bool) -> None:
        self.is_hidden = is_hidden
        self._forms = _forms(party, book.ledger.files) if is_hidden else []

    def __call__(self, text: str) -> str:
        if not self._forms:
            return text
        return re.sub(rf"(?<![^\W_])(?:{'|'.join(self._forms)})(?![^\W_])", _COVER, text)

    def everywhere(self, value: object) -> object:
        """Covers each text in lists and dicts."""
        if isinstance(value, dict):
            return {name: self.everywhere(part) for name, part in value.items()}
        if isinstance(value, list | tuple):
            return [self.everywhere(part) for part in value]
        return self(value) if isinstance(value, str) else value


def _forms(party: Party, lab_files: list[str]) -> list[str]:
    """Patterns for all that tells who they are, the longest first."""
    origins = [hand_in.origin for hand_in in party.hand_ins]
    listed = [member for origin in origins for member in (*origin.members, *origin.declared)]
    names = [party.name, *(one.name for one in party.members), *(one.name for one in listed)]
    names += [origin.name for origin in origins]
    ids = [party.id, *(origin.key for origin in origins)]
    ids += [id for one in party.members for id in (one.id, one.email, *one.ids, *one.others)]
    ids += [id for one in listed for id in (one.id, one.email)]
    paths = [path for hand_in in party.hand_ins for path in hand_in.listing]
    files = {name for path in paths for name in (path, path.rpartition("/")[2])} - set(lab_files)
    parts = {part for name in names for part in re.findall(r"[^\W\d_]+", name) if len(part) >= _SHORTEST_PART}

    in_any_case = {text for text in (*ids, *files) if len(text) >= _SHORTEST_ID}
    in_any_case |= {text for text in (*names, *parts) if len(text) >= _SHORTEST_IN_ANY_CASE}
    as_written = {form for text in (*names, *parts) for form in (text.title(), text.upper()) if len(form) > 1}
    forms = [f"(?i:{re.escape(text)})" for text in sorted(in_any_case, key=len, reverse=True)]
    return forms + [re.escape(text) for text in sorted(as_written, key=len, reverse=True)]
