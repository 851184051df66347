"""Lateness on the nights when the clock changes, and the names of time zones."""

from datetime import UTC, datetime, timedelta
from itertools import product
from zoneinfo import ZoneInfo

import pytest

from graders.config.course_file.policy import Policy
from graders.config.course_file.reader import CourseFile
from graders.errors import UserError
from graders.text.values import moment

CHANGES = [
    ("Europe/Stockholm", "2026-03-29 01:00Z"),
    ("Europe/Stockholm", "2026-10-25 01:00Z"),
    ("America/New_York", "2026-03-08 07:00Z"),
    ("America/New_York", "2026-11-01 06:00Z"),
    ("Australia/Lord_Howe", "2026-10-03 15:30Z"),
]


@pytest.mark.parametrize(("name", "change"), CHANGES)
def test_grace_is_in_real_minutes_and_the_change_costs_no_day(name, change):
    policy = Policy(timezone=ZoneInfo(name), grace_minutes=15)
    for before, late in product((1, 10, 70, 600), (-5, 0, 6, 15, 16, 61, 700, 24 * 60)):
        due = datetime.fromisoformat(change) - timedelta(minutes=before)
        assert policy.days_late(due + timedelta(minutes=late), [due]) == (1 if late > 15 else 0), (before, late)


def test_times_without_a_zone_across_the_change():
    policy = Policy(timezone=ZoneInfo("Europe/Stockholm"), grace_minutes=15)
    assert policy.days_late(datetime(2026, 3, 29, 3, 5), [datetime(2026, 3, 29, 1, 59)]) == 0
    assert policy.days_late(datetime(2026, 3, 29, 3, 15), [datetime(2026, 3, 29, 1, 59)]) == 1
    # 02:30 comes twice that night, and the deadline is the second.
    assert policy.days_late(datetime(2026, 10, 25, 1, 30, tzinfo=UTC), [datetime(2026, 10, 25, 2, 30)]) == 0


@pytest.mark.parametrize("name", ["IST", "ist", "CST", "BST", "AST", "ET", "(IST)"])
def test_an_ambiguous_zone_is_refused(name):
    for date in ("2026-03-29 06:20", "29 March 2026, 6:20 AM"):
        with pytest.raises(UserError, match="is ambiguous"):
            moment(f"{date} {name}", zone=ZoneInfo("Europe/Stockholm"))


@pytest.mark.parametrize(
    ("name", "zone", "hours"),
    [
        ("UTC", None, 0),
        ("CEST", None, 2),
        ("GMT+2", None, 2),
        ("+05:30", None, 5.5),
        ("IST", "Asia/Kolkata", 5.5),
        ("IST", "Europe/Dublin", 1),
        ("CST", "America/Chicago", -6),
    ],
)
def test_a_clear_zone_is_taken(name, zone, hours):
    assert moment(f"2026-03-29 06:20 {name}", zone=zone and ZoneInfo(zone)).utcoffset() == timedelta(hours=hours)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("timezone: EST", "ambiguous"),
        ("timezone: IST", "no time zone"),
        ("due: 2026-03-13 23:59 CST", "ambiguous"),
        *((empty, "is empty") for empty in ("", "\ufeff", " \r\n", "---\n", "{}", "# This class's course file\n")),
    ],
)
def test_a_course_file_that_would_mislead_is_refused(tmp_path, text, words):
    (tmp_path / "course.yaml").write_text(text, encoding="utf-8")
    with pytest.raises(UserError, match=words):
        CourseFile(tmp_path / "course.yaml").policy([])
