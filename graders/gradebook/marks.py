"""What staff enter: marks, comments, overrides and times. It is a log, so no entry is ever lost."""

import getpass
import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from graders.config.course_file.policy import Policy
from graders.config.settings import RubricItem
from graders.errors import UserError
from graders.gradebook.ledger import Folder, Ledger
from graders.intake.roster import Person
from graders.storage import load, store, write_whole
from graders.text.untrusted import plain
from graders.text.values import bare, moment, number, quoted
from reports.model import Grade

CLEAR = "-"
COMMENT = "comment"
DUE = "due"
SUBMITTED = "submitted"
FINAL = "override-final"
MEMBERS = "--members"  # no item of a sheet, and no question can have this id
RUBRIC = "--rubric"  # likewise
_FILE = "marks.json"
_RECEIPT = "store/has-marks"  # an empty file, by which a lost log is told from one that was never begun
_EMPTY_LOG = '{"format": 1, "content": []}'
_END_OF_LOG = b"]}"
_LONGEST_COMMENT = 20_000
_STORED_NUMBER = re.compile(r"-0|[0-9]{1,12}(\.[0-9]+)?(e-[0-9]+)?")
_UNDO_EDIT = "Correct it in an editor, or restore the file from a backup. `bellmark mark` changes a mark safely."


class Subject(Struct, omit_defaults=True):
    """What an entry was for, when it was made."""

    people: list[Person] = []
    to: str = ""  # the id of the one among them whom the staff named
    hand_ins: list[str] = []
    is_as_uploaded: bool = False  # nobody shared the grade but those whom the download gave it to
    round: int = 0
    work: list[str] = []  # the digests of that round's hand-ins
    most: float = 0  # what the value was out of
    declared: list[str] = []  # for MEMBERS, as keys: those whom the hand-ins named


class Ticks(Struct, omit_defaults=True):
    """The rubric items that an answer got. Its points follow from theirs, also after those have changed."""

    items: list[str] = []  # their ids
    adjustment: float = 0
    counts_down: bool = False  # whether the rubric started at full marks


class Edit(Struct, omit_defaults=True):
    """A marker's change to a question's rubric: to one item, or else to one reusable comment."""

    question: str
    item: RubricItem | None = None
    given: RubricItem | None = None  # the item as the lab or the course file had it then
    comment: str = ""
    is_removal: bool = False


class Change(Struct, omit_defaults=True):
    id: str
    item: str
    value: str  # in its item's standard spelling; empty when it is cleared
    by: str
    at: str
    reason: str = ""
    round: int = 0  # for an item that belongs to one round's work
    seen: str = ""  # the digest of the hand-in that staff had before them
    sheet: str = ""  # a digest of the path and the version of the sheet that it came from
    subject: Subject | None = None  # None in an entry from Bellmark 0.1.0
    ticks: Ticks | None = None  # in a mark that was given by rubric
    edit: Edit | None = None  # for RUBRIC


class _Submission(Struct):
    grade: Grade | None = None


class _Results(Struct):
    """The part of results.json that entries show in."""

    submissions: list[_Submission]


@dataclass
class Item:
    """Something that can be entered. Its name is both a word for `mark` and a column of the sheet."""

    name: str
    kind: Literal["points", "override", "text", "deadline", "time"]
    most: float = 0
    is_per_round: bool = False

    def value_of(self, text: str, policy: Policy) -> str:
        text = text.strip()
        if text == CLEAR:
            return ""
        if self.kind == "text":
            if len(text) > _LONGEST_COMMENT:
                raise UserError(f"a comment can have {_LONGEST_COMMENT:,} characters at most.")
            return plain(text.replace("\r\n", "\n").replace("\r", "\n"), _LONGEST_COMMENT)
        if self.kind in ("deadline", "time"):
            time = moment(text, policy.dates, is_deadline=self.kind == "deadline", zone=policy.timezone)
            return time.isoformat(" ", "minutes")
        return spelt(number(text, self.most))


def spelt(points: float) -> str:
    return f"{points:.10g}"


def comment_on(question: str) -> str:
    return f"{question}-comment"


def override_of(check: str) -> str:
    return f"override-{check}"


def items(ledger: Ledger, policy: Policy) -> dict[str, Item]:
    """All that staff can enter for this class, by `bare(name)`."""
    found = []
    for question in ledger.questions:
        found += [Item(question.id, "points", question.points), Item(comment_on(question.id), "text")]
    found += [Item(COMMENT, "text"), Item(SUBMITTED, "time", is_per_round=True), Item(DUE, "deadline")]
    found += [Item(override_of(id), "override", most, is_per_round=True) for id, most in ledger.checks.items()]
    found.append(Item(FINAL, "override", policy.scale))
    names = [*(bare(item.name) for item in found), "id", "name", "automatic", "reason", "version"]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise UserError(f"The lab's questions and checks give two columns called {twice}. Change that id in lab.yaml.")
    return {bare(item.name): item for item in found}


def log_file(folder: Folder) -> Path:
    return folder.path / _FILE


def read_marks(folder: Folder) -> list[Change]:
    file = log_file(folder)
    if not file.exists():
        if _has_had_marks(folder):
            raise UserError(
                f"{file} is missing, and it has every mark, comment and override of this class. Restore it from a "
                f"backup. To enter them all again, make a new one with just the line `{_EMPTY_LOG}`."
            )
        return []
    log = load(file, list[Change], _UNDO_EDIT)
    for position, change in enumerate(log, 1):
        if expected := _expected_instead(change):
            entry = f"entry {position}, {plain(change.item, 100)} for {plain(change.id, 100)}"
            raise UserError(f"{file} has {quoted(change.value)} in {entry}, where {expected} belongs. {_UNDO_EDIT}")
    return log


def added_since(old: bytes, new: bytes) -> list[Change] | None:
    """The entries that the log's file has gained, without decoding the rest. None if it changed in any other way."""
    if new == old:
        return []
    start = old.removesuffix(_END_OF_LOG) + b","
    if not new.startswith(start):
        return None
    try:
        added = msgspec.json.decode(b"[" + new[len(start) :].removesuffix(b"}"), type=list[Change])
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
    return added if all(change.subject and not _expected_instead(change) for change in added) else None


def _has_had_marks(folder: Folder) -> bool:
    if (folder.path / _RECEIPT).exists():
        return True
    # Bellmark 0.1.0 left no receipt, but its results show what was entered.
    try:
        results = msgspec.json.decode((folder.path / "results.json").read_bytes(), type=_Results)
    except (OSError, msgspec.DecodeError):
        return False
    return any(_shows_an_entry(submission.grade) for submission in results.submissions if submission.grade)


def _shows_an_entry(grade: Grade) -> bool:
    is_marked = any(answer.points is not None or answer.comment for answer in grade.written)
    return bool(is_marked or grade.overrides or grade.set_by_staff or grade.comment)


def _expected_instead(change: Change) -> str:
    """What should stand in place of a value that was edited by hand. Empty if the value is valid."""
    if not change.value or change.item in (COMMENT, MEMBERS) or change.item.endswith(comment_on("")):
        return ""
    if change.item in (DUE, SUBMITTED):
        try:
            datetime.fromisoformat(change.value)
        except ValueError:
            return 'a time such as "2026-03-14 23:59"'
        return ""
    return "" if _STORED_NUMBER.fullmatch(change.value) else 'a number such as "7.5"'


def save_marks(folder: Folder, log: list[Change]) -> None:
    """Read, add and save under `folder.locked("marks")`."""
    store(log_file(folder), log, precious=True)
    note_that_marks_exist(folder)


def note_that_marks_exist(folder: Folder) -> None:
    if log_file(folder).exists() and not (folder.path / _RECEIPT).exists():
        write_whole(folder.path / _RECEIPT, "")


def signature(by: str | None) -> tuple[str, str]:
    try:
        by = by or getpass.getuser()
    except (KeyError, OSError):
        raise UserError("This account has no name. Say who is marking with --by.") from None
    return plain(by, 100), datetime.now().astimezone().isoformat(" ", "minutes")


def in_force(history: list[Change], round: int) -> dict[str, Change]:
    """The last entry for each item, leaving out those that were cleared or belong to another round."""
    latest = {change.item: change for change in history if change.round in (0, round)}
    return {item: change for item, change in latest.items() if change.value}
