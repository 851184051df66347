"""The course's rules for the final grade."""

import math
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from graders.coursefile.fields import Field, choice
from graders.errors import UserError
from graders.text.values import DATE_ORDERS, moment, number, quoted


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


KEYS = [one.name for one in fields(Policy)]


def read_policy(given: Mapping[str, Field], checks: Collection[str]) -> Policy:
    policy = Policy()

    def one(parse: Callable[[str], Any]) -> Callable[[Field], Any]:
        return lambda setting: setting.read(parse)

    def several(parse: Callable[[str], list[Any]]) -> Callable[[Field], Any]:
        return lambda setting: [value for item in setting.items() for value in item.read(parse)]

    readers = {
        "scale": one(number),
        "written_share": one(_percent),
        "pass_mark": one(lambda text: number(text, policy.scale)),
        "required_checks": several(lambda text: [choice("check", id, checks) for id in re.findall(r"[^,\s]+", text)]),
        "count": one(lambda text: choice("way to count", text, ("latest", "best"))),
        "dates": one(lambda text: choice("order of dates", text, DATE_ORDERS)),
        "timezone": one(lambda text: ZoneInfo(choice("time zone", text, available_timezones()))),
        "due": several(lambda text: [moment(text, policy.dates, is_deadline=True)]),
        "late_per_day": one(_percent),
        "late_cap": one(_percent),
        "grace_minutes": one(number),
    }
    for name, read in readers.items():
        if name in given:
            setattr(policy, name, read(given[name]))
    if not policy.scale:
        raise given["scale"].error("it must be above 0, such as 100.")
    if policy.late_per_day and not policy.due:
        raise given["late_per_day"].error("it needs `due` as well, as in `due: 2026-03-14 23:59`.")
    return policy


def _percent(text: str) -> float:
    value = number(text.removesuffix("%"), 100)
    if 0 < value < 1 and not text.endswith("%"):
        raise UserError(f"{quoted(text)} could be a fraction. Write {100 * value:g}% or {value:g}%.")
    return value
