"""The course's rules for the final grade."""

import math
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from graders.config.course_file.fields import Field, choice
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
        zone = self.timezone or UTC
        # When the clock changes, a time can have two readings. The student gets the kinder one.
        handed_in = min(_instants(times[0], zone))
        due = max(instant for deadline in deadlines for instant in _instants(deadline, zone))
        real_delay = handed_in - due
        if real_delay <= timedelta(minutes=self.grace_minutes):
            return 0
        # A day can have 23 or 25 hours. Neither costs anybody a day.
        delay_on_the_clock = handed_in.astimezone(zone) - due.astimezone(zone)
        return max(1, math.ceil(min(real_delay, delay_on_the_clock) / timedelta(days=1)))

    def penalty(self, days_late: int) -> float:
        return min(self.late_cap, days_late * self.late_per_day)


KEYS = [one.name for one in fields(Policy)]
# The zone database has these, but they are not what people mean by them.
_MISLEADING_ZONES = {
    "EST": "has no summer time, unlike most places that use that name",
    "MST": "has no summer time, unlike most places that use that name",
    "localtime": "differs between machines",
}


def _instants(time: datetime, zone: tzinfo) -> list[datetime]:
    """In UTC, since Python subtracts two times of one zone by the clock."""
    return [time.replace(tzinfo=time.tzinfo or zone, fold=fold).astimezone(UTC) for fold in (0, 1)]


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
        "timezone": one(_zone),
        "due": several(lambda text: [moment(text, policy.dates, is_deadline=True, zone=policy.timezone)]),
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


def _zone(text: str) -> ZoneInfo:
    name = choice("time zone", text, available_timezones())
    if name in _MISLEADING_ZONES:
        raise UserError(f"{name} is ambiguous: it {_MISLEADING_ZONES[name]}. Name a place, as in America/New_York.")
    return ZoneInfo(name)


def _percent(text: str) -> float:
    value = number(text.removesuffix("%"), 100)
    if 0 < value < 1 and not text.endswith("%"):
        raise UserError(f"{quoted(text)} could be a fraction. Write {100 * value:g}% or {value:g}%.")
    return value
