"""Turns what an assistant types, on the command line or in a sheet, into entries for the log of marks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from graders.classbook import marks
from graders.classbook.grades import Classbook, Record
from graders.classbook.marks import Change, Item, in_force
from graders.errors import UserError, unknown
from graders.intake.tables import ID_HEADINGS, Table
from graders.storage import digest
from graders.text.untrusted import plain
from graders.text.values import bare, quoted
from reports.spreadsheets import Cell, unguarded

_OTHER_HEADINGS = {
    marks.SUBMITTED: ("submitted at", "submission time", "date submitted", "last modified (submission)"),
    marks.DUE: ("due date", "extension"),
    marks.COMMENT: ("comments",),
}
_OUR_HEADINGS = ("name", "automatic", "reason", "version")
_MOST_PROBLEMS = 20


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
                self._add(record, item, item.value_of(text, self.book.policy), reason)
            except UserError as error:
                raise UserError(f"{item.name}: {error}") from None

    def from_sheet(self, table: Table, *, time_column: str | None, overwrite: bool) -> None:
        """Only cells that were changed in the sheet count, so an old sheet cannot undo a colleague's work."""
        columns, problems = self._columns(table, time_column), []
        self.remarks += table.doubts
        reasons, versions = table.column("reason"), table.column("version")
        entered: dict[tuple[str, str], str] = {}
        for row, id in table.students():
            cells = {c: text for c in columns if (text := unguarded(table.cell(row, c)))}
            if table.is_worksheet:  # there, a dash stands for nothing
                cells = {column: text for column, text in cells.items() if text != marks.CLEAR}
            for column, text in cells.items():
                item = columns[column]
                try:
                    with table.at(row, column):
                        record = self.book.find(unguarded(id))
                        value = item.value_of(text, self.book.policy)
                        if item.kind == "time" and not record.attempts:
                            continue  # Moodle dates an empty draft too
                        if (record.party.id, item.name) in entered:
                            if entered[record.party.id, item.name] != value:
                                raise UserError(f"an earlier row gives {record.party.id} another value.")
                        elif self._is_news(record, item, value, table.cell(row, versions), overwrite):
                            self._add(record, item, value, unguarded(table.cell(row, reasons)))
                        entered[record.party.id, item.name] = value
                except UserError as error:
                    problems.append(str(error))
        if problems:
            more = [f"… and {len(problems) - _MOST_PROBLEMS} more."] * (len(problems) > _MOST_PROBLEMS)
            raise UserError("\n".join(["Nothing was entered.", *problems[:_MOST_PROBLEMS], *more]))

    def sheet(self) -> list[list[Cell]]:
        rows: list[list[Cell]] = [["id", "name", "automatic", *map(_heading, self.items.values()), "reason", "version"]]
        version = self._version(len(self.book.log))
        for record in self.book.records:
            cells: list[Cell] = [record.party.id, record.party.name, record.result.score if record.result else None]
            for item in self.items.values():
                value = self._value(record, item, record.history)
                cells.append(float(value) if value and item.most else value or None)
            rows.append([*cells, None, f"{version}-r{self._round(record)}"])
        return rows

    def _columns(self, table: Table, time_column: str | None) -> dict[int, Item]:
        columns = {}
        for item in self.items.values():
            names = (_heading(item), item.name, *_OTHER_HEADINGS.get(item.name, ()))
            names = (time_column,) if time_column and item.name == marks.SUBMITTED else names
            if (column := table.column(*names)) is not None:
                columns[column] = item
            elif time_column in names:
                raise unknown(f"column in {table.file} called", time_column, table.headings)
        if not columns:
            names = tuple(item.name for item in self.items.values())
            raise UserError(f"{table.file} has none of the columns {', '.join(names)}.")
        known = ("", *_OUR_HEADINGS, *ID_HEADINGS)
        if unused := [h for c, h in enumerate(table.headings) if c not in columns and bare(h) not in known]:
            self.remarks.append(f"Columns that were not used: {', '.join(map(quoted, unused))}.")
        return columns

    def _is_news(self, record: Record, item: Item, value: str, version: str, overwrite: bool) -> bool:
        known, _, round = version.lower().rpartition("-r")
        position = re.match(r"v(\d{1,9})-", known)
        if version and not (position and known == self._version(int(position[1]))):
            raise UserError(f"its version, {quoted(version)}, is not of a sheet that was made from this folder.")
        now = self._value(record, item, record.history)
        then = self._value(
            record, item, self.book.marks.history(record.party.aliases, int(position[1]) if position else 0)
        )
        if value == now:
            return False
        if value == then and (version or not overwrite):
            self.remarks.append(f"{record.party.id}, {item.name}: kept {quoted(now)}, which is newer than this sheet.")
            return False
        if version and item.is_per_round and round != str(self._round(record)):
            raise UserError(f"the sheet is about round {plain(round, 9)} of this student's work. Make a new one.")
        if now != then and not overwrite:
            last = next(change for change in reversed(record.history) if change.item == item.name)
            raise UserError(
                f"{last.by} entered {quoted(now)} at {last.at}, which this sheet had not seen. "
                "Empty the cell to keep that, or add --overwrite."
            )
        return True

    def _add(self, record: Record, item: Item, value: str, reason: str) -> None:
        if item.kind == "override" and value and not reason.strip():
            raise UserError("an override needs a reason.")
        round = self._round(record, item)
        work = next((one.hand_in for one in record.attempts if one.hand_in.round == round), None)
        if work is None and (item.is_per_round or item.kind == "points"):
            when = f" in round {round}" if round else ""
            raise UserError(f"{record.party.id} has handed in nothing{when}. {marks.FINAL} gives a grade all the same.")
        seen = work.content if work and item.kind in ("points", "override", "time") else ""
        round = round if item.is_per_round else 0
        self.changes.append(
            Change(record.party.id, item.name, value, *self.signature, plain(reason, 2000), round, seen)
        )

    def _round(self, record: Record, item: Item | None = None) -> int:
        """Unless one is named: the latest for a time, which may decide what counts; else the one that counts."""
        if self.round or record.counted is None:
            return self.round or 0
        return (record.attempts[-1] if item and item.kind == "time" else record.counted).hand_in.round

    def _value(self, record: Record, item: Item, history: list[Change]) -> str:
        change = in_force(history, self._round(record, item)).get(item.name)
        return change.value if change else ""

    def _version(self, position: int) -> str:
        log = self.book.log
        last = log[position - 1] if 0 < position <= len(log) else position
        return f"v{position}-{digest([self.book.ledger.lab, last])[:6]}"


def _heading(item: Item) -> str:
    return f"{item.name} (max {item.most:g})" if item.kind == "points" else item.name
