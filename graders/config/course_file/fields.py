"""YAML whose values know their file, line and key, so that a mistake can be pointed at.

Every value is read as text. YAML's own typing takes 23:59 for a number and 010 for 8.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import TypeVar

import yaml

from graders.errors import UserError, unknown
from graders.text.decoding import decoded
from graders.text.values import bare, number, quoted

T = TypeVar("T")

_LARGEST = 2**16
HOW_TO_DROP = {"drop": "is no setting. To drop a check or a question, write `ID: drop`."}


@dataclass(frozen=True)
class Field:
    file: Path
    key: str  # from the top, as in checks.update.points
    line: int
    node: yaml.Node

    def error(self, message: object) -> UserError:
        return UserError(f"{self.file}, line {self.line}{f', {self.key}' if self.key else ''}: {message}")

    @property
    def says_drop(self) -> bool:
        return isinstance(self.node, yaml.ScalarNode) and bare(self.node.value) == "drop"

    def entries(
        self,
        kind: str,
        names: Collection[str],
        example: str,
        misplaced: Mapping[str, str] | None = None,
        *,
        may_add: bool = False,
    ) -> dict[str, "Field"]:
        """What is set under this key.

        `misplaced` has advice for names that belong somewhere else. With `may_add`, other names than these are taken.
        """
        if self.node.value == "":
            return {}
        if not isinstance(self.node, yaml.MappingNode):
            raise self.error(f"this takes names with values, as in `{example}`.")
        found: dict[str, Field] = {}
        for label, value in self.node.value:
            here = Field(self.file, self.key, label.start_mark.line + 1, label)
            if advice := (misplaced or {}).get(here.read(str)):
                raise here.error(f"{label.value} {advice}")
            name = here.read(str)
            known = [*names, *(one for one in found if one not in names)]
            if not may_add or bare(name) in map(bare, known):
                name = here.read(partial(choice, kind, choices=known))
            if name in found:
                raise here.error(f"{name} is set twice, here and on line {found[name].line}. Keep one.")
            found[name] = Field(self.file, f"{self.key}.{name}".lstrip("."), here.line, value)
        return found

    def items(self) -> list["Field"]:
        """A single value is a list of one."""
        if not isinstance(self.node, yaml.SequenceNode):
            return [self]
        return [Field(self.file, self.key, item.start_mark.line + 1, item) for item in self.node.value]

    def read(self, parse: Callable[[str], T]) -> T:
        if not isinstance(self.node, yaml.ScalarNode):
            raise self.error("this takes one value, after the colon and on the same line.")
        try:
            return parse(self.node.value.strip())
        except UserError as error:
            raise self.error(error) from None

    def texts(self) -> list[str]:
        """Its keys and values in order, without layout and comments."""
        events = yaml.parse(yaml.serialize(self.node))
        return [event.value for event in events if isinstance(event, yaml.ScalarEvent)]


def top_of(file: Path) -> Field:
    text = decoded(file.read_bytes()) if file.stat().st_size <= _LARGEST else None
    if text is None:
        raise UserError(f"{file} is not a text file of at most {_LARGEST // 1024} kB.")
    try:
        root = yaml.compose(text.expandtabs(4).replace("\xa0", " "), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        where = str(error).replace('in "<unicode string>", ', "at ")
        raise UserError(f"{file} is not valid YAML. Look at the colons and the indentation:\n{where}") from None
    return Field(file, "", root.start_mark.line + 1 if root else 1, root or yaml.ScalarNode("", ""))


def points(text: str) -> float:
    """Halves add up exactly, and survive the rounding of scores to one decimal."""
    value = number(text, 100)
    if not value:
        raise UserError("points must be above 0. To drop a check or a question, write `ID: drop`.")
    if value % 0.5:
        raise UserError(f"{quoted(text)} must be whole or half points above 0, such as {max(1, round(value))}.")
    return value


def signed(text: str, most: float) -> float:
    return -number(text[1:], most) if text.startswith(("-", "−", "–")) else number(text, most)


def choice(kind: str, text: str, choices: Collection[str]) -> str:
    # Etc/GMT+1 and Etc/GMT-1 differ only in their punctuation.
    found = [one for one in choices if one.lower() == text.lower()]
    found = found or [one for one in choices if bare(one) == bare(text) and "GMT" not in one]
    if not found and len(choices) > 50:
        close = get_close_matches(text, sorted(choices), n=1, cutoff=0.8)
        advice = f"Did you mean '{close[0]}'?" if close else "Write it like Europe/Stockholm or America/Costa_Rica."
        raise UserError(f"There is no {kind} {quoted(text)}. {advice}")
    if not found:
        raise unknown(kind, quoted(text)[1:-1], choices)
    return found[0]
