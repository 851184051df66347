"""What a time zone's short name stands for. Many have several meanings: IST is India's, Ireland's and Israel's."""

from collections.abc import Iterable
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from graders.errors import UserError

# The zone database has one meaning for each of these. People also use them for Arabia, Bangladesh and Singapore.
_SHARED_NAMES = ("AST", "BST", "SST")
_UNIVERSAL = ("UTC", "GMT", "UT", "Z")


def with_certain_zone(time: datetime, course_zone: tzinfo | None) -> datetime:
    """Replaces the date parser's guess at a zone's name. The course's own zone settles what its names mean."""
    name = (time.tzname() or "").upper()
    if not name.isalpha() or name in _UNIVERSAL:
        return time
    offsets = _offsets_by_name([course_zone] if course_zone else [], time.year).get(name)
    if not offsets and name not in _SHARED_NAMES:
        offsets = _all_offsets_by_name(time.year).get(name)
    if not offsets or len(offsets) > 1:
        raise UserError(
            f"the time zone {name} is ambiguous. Write the offset, as in 2026-03-14 23:59 +05:30, "
            "or leave the zone out and set `timezone` in the course file."
        )
    return time.replace(tzinfo=timezone(min(offsets)))


@cache
def _all_offsets_by_name(year: int) -> dict[str, set[timedelta]]:
    return _offsets_by_name(map(ZoneInfo, available_timezones()), year)


def _offsets_by_name(zones: Iterable[tzinfo], year: int) -> dict[str, set[timedelta]]:
    found: dict[str, set[timedelta]] = {}
    for zone in zones:
        for month in (1, 7):  # winter and summer
            time = datetime(year, month, 15, tzinfo=zone)
            found.setdefault((time.tzname() or "").upper(), set()).add(time.utcoffset() or timedelta())
    return found
