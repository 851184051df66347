"""Turns what an assistant types, on the command line or in a sheet, into entries for the log of marks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from graders.config.course_file.policy import Policy
from graders.errors import UserError, unknown
from graders.gradebook import marks
from graders.gradebook.belonging import basis_of
from graders.gradebook.grades import Classbook, Record
from graders.gradebook.marks import Change, Item, Ticks, in_force
from graders.gradebook.people import kind_of_ids
from graders.intake import moodle
from graders.intake.tables import ID_HEADINGS, Spreadsheet
from graders.storage import digest
from graders.text.untrusted import plain
from graders.text.values import bare, moment, quoted
from reports.spreadsheets import Cell, unguarded

_OTHER_HEADINGS = {
    marks.SUBMITTED: ("submitted at", "submission time", "date submitted", "last modified (submission)"),
    marks.DUE: ("due date", "extension"),
    marks.COMMENT: ("comments",),
}
_OUR_HEADINGS = ("name", "automatic", "reason", "version")
_MOST_PROBLEMS = 20


@dataclass
class _Place:
    """A cell of a sheet."""

    table: Spreadsheet
    row: int
    column: int

    @property
    def reason(self) -> str:
        return unguarded(self.table.cell(self.row, self.table.column("reason")))

    @property
    def version(self) -> str:
        return self.table.cell(self.row, self.table.column("version")).lower()

    @property
    def sheet(self) -> str:
        """A digest of the file's path and version. The path is needed because copies share a version."""
        return digest([bytes(self.table.file.resolve()), self.version])

    @property
    def id(self) -> str:
        return unguarded(self.table.cell(self.row, self.table.id_column))


@dataclass
class _Found:
    place: _Place
    record: Record
    item: Item
    value: str


@dataclass
class Entering:
    book: Classbook
    signature: tuple[str, str]
    round: int | None = None
    changes: list[Change] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.items = marks.items(self.book.ledger, self.book.policy)

    def from_words(self, student: str, words: Sequence[str], reason: str) -> None:
        record = self.book.find(student)
        for word in words:
            name, equals, text = word.partition("=")
            if not equals or not text.strip():
                raise UserError(f"{quoted(word)} is not ITEM=VALUE. To clear an item, give it the value {marks.CLEAR}.")
            if bare(name) not in self.items:
                raise unknown("item", plain(name, 60), [item.name for item in self.items.values()])
            item = self.items[bare(name)]
            try:
                self.add(record, item, item.value_of(text, self.book.policy), reason, student=student)
            except UserError as error:
                raise UserError(f"{item.name}: {error}") from None

    def from_sheet(self, table: Spreadsheet, *, time_column: str | None, overwrite: bool) -> None:
        """Only cells that were changed in the sheet count, so an old sheet cannot undo a colleague's work."""
        tabs = {tab: columns for tab in (table, *table.other_tabs) if (columns := self._columns(tab, time_column))}
        if time_column and all(tab.column(time_column) is None for tab in tabs):
            raise unknown(f"column in {table.file} called", time_column, table.headings)
        if not tabs:
            names = (item.name for item in self.items.values())
            raise UserError(f"{table.file} has none of the columns {', '.join(names)}.")
        self.remarks += table.doubts_after_using(list(tabs))
        problems = []
        found: dict[tuple[str, str], _Found] = {}
        for tab, columns in tabs.items():
            self._remark_on_unused(tab, columns)
            for row, id in tab.students():
                for column, item in columns.items():
                    try:
                        with tab.at(row, column):
                            self._collect(found, _Place(tab, row, column), unguarded(id), item)
                    except UserError as error:
                        problems.append(str(error))
        for one in found.values():
            try:
                with one.place.table.at(one.place.row, one.place.column):
                    if self._should_enter(one, overwrite):
                        self.add(
                            one.record,
                            one.item,
                            one.value,
                            reason=one.place.reason,
                            sheet=one.place.sheet,
                            student=one.place.id,
                        )
            except UserError as error:
                problems.append(str(error))
        if len(problems) > _MOST_PROBLEMS:
            problems[_MOST_PROBLEMS:] = [f"… and {len(problems) - _MOST_PROBLEMS} more."]
        if problems:
            raise UserError("\n".join(["Nothing was entered.", *problems]))

    def sheet(self) -> list[list[Cell]]:
        rows: list[list[Cell]] = [["id", "name", "automatic", *map(_heading, self.items.values()), "reason", "version"]]
        version = self._version(len(self.book.log))
        for record in self.book.records:
            cells: list[Cell] = [record.party.id, record.party.name, record.result.score if record.result else None]
            for item in self.items.values():
                value = self._value(record, item, record.history)
                cells.append(float(value) if value and item.most else value or None)
            rows.append([*cells, None, f"{version}{self._basis(record)}-r{self._round(record)}"])
        return rows

    def _columns(self, table: Spreadsheet, time_column: str | None) -> dict[int, Item]:
        columns = {}
        for item in self.items.values():
            names = [_heading(item), item.name, *_OTHER_HEADINGS.get(item.name, ())]
            if item.name == marks.SUBMITTED and time_column:
                names = [time_column]
            if item.name == marks.DUE and table.is_worksheet:
                names.append(moodle.STATUS)
            if (column := table.column(*names)) is not None:
                columns[column] = item
        return columns

    def _remark_on_unused(self, table: Spreadsheet, columns: dict[int, Item]) -> None:
        if table.is_worksheet:
            return  # most of its columns are Moodle's own affair
        known = ("", *_OUR_HEADINGS, *ID_HEADINGS)
        if unused := [h for c, h in enumerate(table.headings) if c not in columns and bare(h) not in known]:
            self.remarks.append(f"Columns that were not used: {', '.join(map(quoted, unused))}.")

    def _collect(self, found: dict[tuple[str, str], _Found], place: _Place, id: str, item: Item) -> None:
        """Adds a cell's value to `found`, which has one for each party and item."""
        is_worksheet = place.table.is_worksheet
        is_moodle_deadline = is_worksheet and item.name == marks.DUE
        if is_moodle_deadline:
            deadline = worksheet_deadline(place.table, place.row, self.book.policy)
            text = deadline.isoformat() if deadline else ""
        else:
            text = unguarded(place.table.cell(place.row, place.column))
        if not text or (is_worksheet and text == moodle.NOTHING):
            return
        record = self.book.find(id, kind_of_ids(place.table))
        new = _Found(place, record, item, item.value_of(text, self.book.policy))
        if item.kind == "time" and not record.attempts:
            return  # Moodle dates an empty draft too
        round = self.round or max((one.hand_in.round for one in record.attempts), default=1)
        if is_moodle_deadline and deadline in self.book.policy.due[round - 1 : round]:
            return  # once anyone has a deadline of their own, Moodle lists the usual one for everybody else
        earlier = found.setdefault((record.party.id, item.name), new)
        if earlier.value == new.value:
            return
        if is_moodle_deadline:
            # An extension is given to a person, and their team hands in together.
            found[record.party.id, item.name] = max(earlier, new, key=lambda one: one.value)
        elif self._is_untouched(earlier):
            found[record.party.id, item.name] = new
        elif not self._is_untouched(new):
            raise UserError(f"an earlier row gives {record.party.id} another value.")

    def _is_untouched(self, found: _Found) -> bool:
        return bool(found.place.version) and found.value == self._first_value(found)

    def _first_value(self, found: _Found) -> str:
        """What the cell held when the sheet was made."""
        version = found.place.version
        known = version.rpartition("-r")[0].partition("-w")[0]
        position = re.match(r"v(\d{1,9})-", known)
        if version and not (position and known == self._version(int(position[1]))):
            raise UserError(f"its version, {quoted(version)}, is not of a sheet that was made from this folder.")
        if _fingerprint(found.item.name, found.value) in re.findall(r"-m(\w+)", version):
            return found.value
        history = found.record.history_before(int(position[1]) if position else 0)
        return self._value(found.record, found.item, history)

    def _should_enter(self, found: _Found, overwrite: bool) -> bool:
        record = found.record
        item = found.item
        value = found.value
        version = found.place.version
        then = self._first_value(found)
        now = self._value(record, item, record.history)
        if value == now:
            return False
        # This file gave the cell another value before, so a return to the first one is no untouched cell.
        was_changed = any(one.item == item.name and one.sheet == found.place.sheet for one in record.history)
        if value == then and not was_changed and (version or not overwrite):
            self.remarks.append(
                f"{record.party.id}, {item.name}: kept {quoted(now)}, which is newer than this sheet. "
                "To go back, enter the value with `mark`, or on a new sheet."
            )
            return False
        round = version.rpartition("-r")[2]
        if version and item.is_per_round and round != str(self._round(record)):
            raise UserError(f"the sheet is about round {plain(round, 9)} of this student's work. Make a new one.")
        self._require_same_basis(found)
        if now != then and not overwrite:
            last = next(change for change in reversed(record.history) if change.item == item.name)
            source = "from an earlier state of this file" if last.sheet == found.place.sheet else "unseen by this sheet"
            raise UserError(
                f"{last.by} entered {quoted(now)} at {last.at}, {source}. "
                "Empty the cell to keep that, or add --overwrite."
            )
        return True

    def _basis(self, record: Record) -> str:
        """The part of a row's version that tells whom and what the row is about."""
        round = self._round(record)
        # The log cannot tell what a mark by rubric came to back then, since the course file can change its items.
        by_rubric = [change for change in in_force(record.history, round).values() if change.ticks]
        fingerprints = "".join(f"-m{_fingerprint(change.item, change.value)}" for change in by_rubric)
        return f"-w{basis_of(record.party, round)}{fingerprints}-s{self.book.policy.scale:g}"

    def _require_same_basis(self, found: _Found) -> None:
        made_for = re.search(r"-w(\w+)(?:-m\w+)*-s(.+)-r(\d{1,2})$", found.place.version)
        if not made_for:
            return
        if made_for[1] != basis_of(found.record.party, int(made_for[3])) or (
            made_for[3] == "0" and found.record.counted and found.item.name == marks.FINAL
        ):
            raise UserError("its members or its work have changed since the sheet was made. Delete the row.")
        if found.item.name == marks.FINAL and made_for[2] != f"{self.book.policy.scale:g}":
            raise UserError(f"the sheet was made for the scale {plain(made_for[2], 9)}. Empty the cell.")

    def add(
        self,
        record: Record,
        item: Item,
        value: str,
        reason: str,
        *,
        sheet: str = "",
        student: str = "",
        ticks: Ticks | None = None,
    ) -> None:
        if item.kind == "override" and value and not reason.strip():
            raise UserError("an override needs a reason.")
        round = self._round(record, item)
        work = next((one.hand_in for one in record.attempts if one.hand_in.round == round), None)
        if work is None and (item.is_per_round or item.kind == "points"):
            when = f" in round {round}" if round else ""
            raise UserError(f"{record.party.id} has handed in nothing{when}. {marks.FINAL} gives a grade all the same.")
        seen = work.content if work and item.kind in ("points", "override", "time") else ""
        subject = self.book.subject(record, item, round, student)
        by, at = self.signature
        change = Change(
            id=record.party.id,
            item=item.name,
            value=value,
            by=by,
            at=at,
            reason=plain(reason, 2000),
            round=round if item.is_per_round else 0,
            seen=seen,
            sheet=sheet,
            subject=subject,
            ticks=ticks,
        )
        self.changes.append(change)

    def _round(self, record: Record, item: Item | None = None) -> int:
        """The round that an entry is for: the one named, else the latest for a time, else the one that counts."""
        if self.round or record.counted is None:
            return self.round or 0
        return (record.attempts[-1] if item and item.kind in ("time", "deadline") else record.counted).hand_in.round

    def _value(self, record: Record, item: Item, history: list[Change]) -> str:
        change = in_force(history, self._round(record, item)).get(item.name)
        return change.value if change else ""

    def _version(self, position: int) -> str:
        log = self.book.log
        last = log[position - 1] if 0 < position <= len(log) else position
        return f"v{position}-{digest([self.book.ledger.lab, last])[:6]}"


def worksheet_deadline(table: Spreadsheet, row: int, policy: Policy) -> datetime | None:
    """The deadline that a Moodle worksheet shows for a participant. An extension overrules the due date."""
    if extended := moodle.extension(table.cell(row, table.column(moodle.STATUS)), policy.dates):
        return extended
    due = table.cell(row, table.column(marks.DUE, *_OTHER_HEADINGS[marks.DUE]))
    if due in ("", moodle.NOTHING):
        return None
    return moment(due, policy.dates, is_deadline=True, zone=policy.timezone)


def _fingerprint(item: str, value: str) -> str:
    return digest([item, value])[:6]


def _heading(item: Item) -> str:
    return f"{item.name} (max {item.most:g})" if item.kind == "points" else item.name
