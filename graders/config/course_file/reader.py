"""The one reader of a course file."""

from collections.abc import Callable, Collection
from pathlib import Path

from graders.config.course_file import policy
from graders.config.course_file.changes import CHECK_KEYS, read_changes
from graders.config.course_file.fields import choice, top_of
from graders.config.settings import Changes, Settings
from graders.errors import UserError
from graders.storage import digest, require_format
from graders.text.values import number, quoted

_CHANGES = ("checks", "questions", "advice")
_SWITCH = {"on": True, "off": False, "true": True, "false": False, "yes": True, "no": False}
_MISPLACED = dict.fromkeys(CHECK_KEYS, "belongs to a check, as in `checks: {ID: {points: 20}}`. Indent it under one.")


class CourseFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        names = ("format", "lab", *_CHANGES, *policy.KEYS)
        self._given = top_of(path).entries("setting", names, "lab: cartpole", _MISPLACED)
        if not self._given:
            # Going on without its rules would change grades, and nobody would be told.
            raise UserError(
                f"{path} is empty. Restore it, or write the line `lab: NAME` in it if the course has no rules."
            )
        if "format" in self._given:
            require_format(path, self._given["format"].read(number))
        self.lab = self._given.get("lab")

    @property
    def rules(self) -> list[str]:
        """The rules for the final grade that it sets."""
        return [name for name in self._given if name in policy.KEYS]

    @property
    def changes_digest(self) -> str:
        """Tells, without the lab at hand, whether `changes` would differ from an earlier reading."""
        given = [(name, self._given[name].texts()) for name in _CHANGES if name in self._given]
        return digest(given) if given else ""

    def require_lab(self, name: str) -> None:
        if self.lab:
            named = self.lab.read(str)
            if name.lower() not in (named.lower(), (self.path.parent / named).resolve().name.lower()):
                raise self.lab.error(f"this file is for {quoted(named)}, and the class's lab is {name}.")

    def changes(self, settings: Settings, trained_by: Callable[[str], str]) -> Changes:
        changes = read_changes(self._given.get("checks"), self._given.get("questions"), settings, trained_by)
        if "advice" in self._given:
            changes.advice = _SWITCH[self._given["advice"].read(lambda text: choice("value", text, _SWITCH))]
        return changes

    def policy(self, checks: Collection[str]) -> policy.Policy:
        return policy.read_policy(self._given, checks)
