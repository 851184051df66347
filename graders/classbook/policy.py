"""The course's rules for the final grade, from `course.yaml` in the output folder."""

import math
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, tzinfo
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

import yaml

from graders.errors import UserError, unknown
from graders.intake.listing import decoded
from graders.intake.values import DATE_ORDERS, bare, moment, number, quoted
from graders.storage import require_format

FILE = "course.yaml"
TEMPLATE = """\
# The rules for the final grade. Remove the # before a line to use it; `bellmark mark DIR` then updates the pages.
format: 1
# scale: 100                 # the best final grade
# written_share: 20          # per cent for the written questions; without it, all points count alike; 0 leaves them out
# pass_mark: 50              # on that scale
# required_checks: [update]  # a pass needs full points on these
# count: latest              # or best: which round counts
# due: 2026-03-14 23:59      # or one for each round: [2026-03-14 23:59, 2026-03-28 23:59]
# timezone: Europe/Stockholm # of times that name none
# dates: day-first           # or month-first, for dates such as 03/04/2026
# late_per_day: 10           # per cent of the earned grade, for each day begun
# late_cap: 50               # per cent, at most
# grace_minutes: 15          # no penalty this soon after the deadline
"""
_LARGEST = 2**16


@dataclass
class Policy:
    scale: float = 100
    written_share: float | None = None
    pass_mark: float | None = None
    required_checks: list[str] = field(default_factory=list)
    count: str = "latest"
    due: list[datetime] = field(default_factory=list)
    timezone: tzinfo | None = None
    dates: str = ""
    late_per_day: float = 0
    late_cap: float = 100
    grace_minutes: float = 0

    def days_late(self, submitted: datetime, deadlines: list[datetime]) -> int | None:
        """Days begun since the last of the deadlines. None if that depends on a time zone that nobody gave."""
        times = [submitted.replace(second=0, microsecond=0), *deadlines]  # 23:59:30 meets a deadline of 23:59
        if self.timezone is None and len({time.tzinfo is None for time in times}) > 1:
            return None
        handed_in, *due = (time.replace(tzinfo=time.tzinfo or self.timezone or UTC) for time in times)
        # Days go by the course's clock, so that the night when it changes costs nobody a day.
        delay = handed_in.astimezone(self.timezone or UTC) - max(due).astimezone(self.timezone or UTC)
        return 0 if delay <= timedelta(minutes=self.grace_minutes) else math.ceil(delay / timedelta(days=1))

    def penalty(self, days_late: int) -> float:
        return min(self.late_cap, days_late * self.late_per_day)


def read_policy(folder: Path, checks: Collection[str]) -> Policy:
    file, policy = folder / FILE, Policy()
    if not file.exists():
        return policy
    readers: dict[str, Callable[[list[str]], Any]] = {
        "format": lambda texts: require_format(file, number(_one(texts))),
        "scale": lambda texts: number(_one(texts)),
        "written_share": _percent,
        "pass_mark": lambda texts: number(_one(texts), policy.scale),
        "required_checks": lambda texts: [_choice("check", t, checks) for t in re.findall(r"[^,\s]+", " ".join(texts))],
        "count": lambda texts: _choice("way to count", _one(texts), ("latest", "best")),
        "dates": lambda texts: _choice("order of dates", _one(texts), DATE_ORDERS),
        "timezone": lambda texts: ZoneInfo(_choice("time zone", _one(texts), available_timezones())),
        "due": lambda texts: [moment(text, policy.dates, is_deadline=True) for text in texts],
        "late_per_day": _percent,
        "late_cap": _percent,
        "grace_minutes": lambda texts: number(_one(texts)),
    }
    given = _settings(file, readers)
    for name, read in readers.items():
        if name in given:
            line, texts = given[name]
            try:
                setattr(policy, name, read(texts))
            except UserError as error:
                raise UserError(f"{file}, line {line}, {name}: {error}") from None
    if not policy.scale:
        raise UserError(f"{file}: the scale must be above 0.")
    if policy.late_per_day and not policy.due:
        raise UserError(f"{file} has late_per_day, so it needs `due` as well.")
    return policy


def _settings(file: Path, names: Collection[str]) -> dict[str, tuple[int, list[str]]]:
    """Each setting's line and texts. YAML's own typing is left out: it reads 23:59 as a number and 010 as 8."""
    text = decoded(file.read_bytes()) if file.stat().st_size <= _LARGEST else None
    if text is None:
        raise UserError(f"{file} is not a text file of at most {_LARGEST // 1024} kB.")
    try:
        root = yaml.compose(text.replace("\t", " ").replace("\xa0", " "), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise UserError(f"{file} is not valid YAML: {error}") from None
    if root is not None and not isinstance(root, yaml.MappingNode):
        raise UserError(f"{file} must have lines such as `scale: 100`.")
    given: dict[str, tuple[int, list[str]]] = {}
    for label, value in root.value if root else []:
        line = label.start_mark.line + 1
        items = value.value if isinstance(value, yaml.SequenceNode) else [value]
        try:
            if not all(isinstance(node, yaml.ScalarNode) for node in (label, *items)):
                raise UserError("a setting has one value, or a list of them.")
            if (name := _choice("setting", label.value, names)) in given:
                raise UserError(f"{name} is set twice.")
        except UserError as error:
            raise UserError(f"{file}, line {line}: {error}") from None
        given[name] = line, [item.value for item in items]
    return given


def _one(texts: list[str]) -> str:
    if len(texts) != 1:
        raise UserError("it takes one value.")
    return texts[0]


def _percent(texts: list[str]) -> float:
    text = _one(texts).strip()
    value = number(text.removesuffix("%"), 100)
    if 0 < value < 1 and not text.endswith("%"):
        raise UserError(f"{quoted(text)} could be a fraction. Write {100 * value:g}% or {value:g}%.")
    return value


def _choice(kind: str, text: str, choices: Collection[str]) -> str:
    # Etc/GMT+1 and Etc/GMT-1 differ only in their punctuation.
    found = [choice for choice in choices if choice.lower() == text.strip().lower()]
    found = found or [choice for choice in choices if bare(choice) == bare(text) and "GMT" not in choice]
    if not found and len(choices) > 50:
        raise UserError(f"There is no {kind} {quoted(text)}. Write it like Europe/Stockholm or America/Costa_Rica.")
    if not found:
        raise unknown(kind, quoted(text)[1:-1], choices)
    return found[0]
