"""Moodle's grading worksheet, in any site language.

Its headings are translated, so columns are told by their order and by what they hold. Those in brackets may be absent:

    Identifier, [Full name, other details], Status, [Allow from, Due date, Cut-off date], [Group], [Marker],
    Grade, Maximum grade or Scale, [Workflow state], Grade can be changed,
    Last modified (submission), [Online text], Last modified (grade), [Feedback comments]
"""

import re
from collections import Counter
from contextlib import suppress
from datetime import datetime

from graders.errors import UserError
from graders.text.values import bare, moment, quoted

IDENTIFIER = "identifier"
NAME = "full name"
EMAIL = "email address"
STATUS = "status"
DUE = "due date"
GROUP = "group"
GRADE = "grade"
MAXIMUM = "maximum grade"
SUBMITTED = "last modified (submission)"
GRADED = "last modified (grade)"
NOTHING = "-"  # in a column of times

PARTICIPANT = re.compile(r"(\D+)(\d+)")  # as in Participant 12 or Teilnehmer/in12

_STATUS_HEADINGS = """status statut estado estat stato stare stan stav staða tila olek durum állapot būsena statuss
    egoera статус состояние стан κατάσταση الحالة وضعیت מצב 状态 狀態 状態 ステータス 상태""".split()  # noqa: SIM905
_STATES = 4  # no submission, draft, submitted, reopened
_BETWEEN_PARTS = " - "  # of a status: the state, then any of lateness, a lock, "Graded" and an extension
_TIME = re.compile(r"\d[:.h]\d\d(?![\d.])(?: ?[ap]\.?m\b\.?)?", re.IGNORECASE)

Column = list[str]  # a cell for each participant


def find_columns(headings: list[str], columns: list[Column]) -> dict[str, int]:
    """The position of each column that could be told, by its English heading."""
    found = {IDENTIFIER: 0} | _grade_columns(columns)
    before_grade = range(1, found.get(GRADE, len(columns)))
    emails = [index for index in before_grade if any("@" in cell for cell in columns[index])]
    if emails:
        found[EMAIL] = emails[-1]
    status = next((index for index in before_grade if bare(headings[index]) in map(bare, _STATUS_HEADINGS)), None)
    if status is None and SUBMITTED in found:
        status = _status_column(columns, before_grade[max(emails, default=0) :], columns[found[SUBMITTED]])
    if status != 1 and 1 not in emails:  # blind marking leaves the names out
        found[NAME] = 1
    if status is None:
        return found
    found[STATUS] = status
    if GRADE not in found:
        return found

    between = before_grade[status:]
    dates = [index for index in between if all(cell == "" or _is_time(cell) for cell in columns[index])]
    if len(dates) >= 3:
        found[DUE] = dates[1]
    others = [index for index in between if index not in dates[:3]]
    has_workflow = found[SUBMITTED] - found[MAXIMUM] > 2
    # With a workflow, one column here may be the marker's, and a marker's students are no group.
    if len(others) == 2 or (len(others) == 1 and not has_workflow):
        found[GROUP] = others[0]
    return found


def _grade_columns(columns: list[Column]) -> dict[str, int]:
    """Finds the grade and time columns by a pattern: one same maximum, up to two columns of words, then times."""
    for words in (1, 2, 0):
        for most in reversed(range(2, len(columns) - words - 1)):
            submitted = most + words + 1
            has_words = all(_holds_words(column) for column in columns[most + 1 : submitted])
            if _holds_maximum(columns[most]) and has_words and _holds_times(columns[submitted]):
                found = {GRADE: most - 1, MAXIMUM: most, SUBMITTED: submitted}
                later_times = [index for index in range(submitted + 1, len(columns)) if _holds_times(columns[index])]
                if later_times:
                    found[GRADED] = later_times[0]
                return found
    return {}


def _status_column(columns: list[Column], candidates: range, times: Column) -> int | None:
    """For a heading that is not known: a column with few states, which say who has a time of hand-in."""
    has_no_time = [time == NOTHING for time in times]
    fitting = []
    for index in candidates:
        states = list(map(state, columns[index]))
        tells_who = len(set(zip(states, has_no_time, strict=True))) == len(set(states))
        if _holds_words(states) and len(set(states)) <= _STATES and tells_who:
            fitting.append(index)
    if len(fitting) > 1 and fitting[0] == 1 and len(set(map(state, columns[1]))) == len(times):
        fitting.pop(0)  # the names of a very small class
    with_parts = [index for index in fitting if any(_BETWEEN_PARTS in cell for cell in columns[index])]
    return next(iter(with_parts or fitting), None)


def _holds_maximum(column: Column) -> bool:
    return len(set(column)) == 1 and ("\n" in column[0] or bool(re.fullmatch(r"\d+([.,]\d+)?", column[0])))


def _holds_words(column: Column) -> bool:
    return all(re.search(r"[^\W\d]", cell) and not _is_time(cell) for cell in column)


def _holds_times(column: Column) -> bool:
    return any(column) and all(cell in ("", NOTHING) or _is_time(cell) for cell in column)


def _is_time(text: str) -> bool:
    return bool(_TIME.search(text)) and len(re.findall(r"\d+", text)) >= 4


def state(status: str) -> str:
    return status.partition(_BETWEEN_PARTS)[0].strip()


def unsubmitted_states(statuses: Column) -> set[str]:
    """Of the statuses of those who have uploaded something, the states that seem not to mean "submitted".

    Translations keep the brackets of "Draft (not submitted)". Any other rare state is listed too, such as "Reopened".
    """
    counts = Counter(map(state, statuses))
    drafts = {one for one in counts if re.search(r"[(（].+[)）]", one)}
    usual = max((count for one, count in counts.items() if one not in drafts), default=0)
    rare = {one for one, count in counts.items() if count < usual}
    return {one for one in drafts | rare | {"Reopened"} if not one.startswith("Submitted")}


def extension(status: str, order: str) -> datetime | None:
    """The only date in a status is that of an extension. `order` is the course's order of dates."""
    text = next((part for part in status.split(_BETWEEN_PARTS) if _is_time(part) or re.search(r"\d{4}", part)), None)
    if text is None:
        return None
    text = status[status.index(text) :]
    # The words around the date differ. Most languages put a colon before it; else it starts at its day or its month.
    after_label = re.sub(r"^\D*?[:：]", "", text)
    from_day = re.sub(r"^\D*", "", text)
    from_month = re.sub(r"^\D*?(?=[^\W\d]+\.? \d)", "", text)
    # Others put their words after it. The first of those may still say "in the evening".
    with_one_word = re.sub(r"(\d +[^\d ]+) \D*$", r"\1", from_day)
    with_no_word = re.sub(r"\D*$", "", from_day)
    for date in dict.fromkeys((after_label, from_day, from_month, with_one_word, with_no_word)):
        with suppress(UserError):
            return moment(date, order, is_deadline=True)
    raise UserError(
        f"{quoted(text)} seems to be an extension, but its date is unclear. Write the date there like 2026-03-14 23:59."
    )
