"""Fills one column of an assistant's own Canvas gradebook or Moodle worksheet, and leaves the rest as it was."""

import csv
import io
import re
from dataclasses import dataclass, field

from graders.classbook.grades import NOTHING_HANDED_IN, Classbook, Record, rounded
from graders.errors import UserError
from graders.intake.roster import Person
from graders.intake.tables import Table
from graders.text.values import bare, key, number, quoted
from reports.spreadsheets import guarded

_ASSIGNMENT = re.compile(r".*[(（]\d+[)）]")
_EXCUSED = ("ex", "na")
_HARMLESS = re.compile(r"-|[+-]?[\d.,]+%?")


@dataclass
class Column:
    index: int
    most: list[str]  # the best grade, as the file spells it, for each row


@dataclass
class Filled:
    count: int = 0
    left: list[str] = field(default_factory=list)  # why a student's cell stayed as it was
    replaced: list[str] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)


def canvas_column(table: Table, wanted: str | None) -> Column:
    if table.points_row is None or table.column("id") is None:
        raise UserError(f"{table.file} is no Canvas gradebook: that has an ID column and a row of Points Possible.")
    index = _chosen(table, wanted, [i for i, heading in enumerate(table.headings) if _ASSIGNMENT.fullmatch(heading)])
    return Column(index, [table.cell(table.points_row, index)] * len(table.rows))


def moodle_column(table: Table, wanted: str | None) -> Column:
    require_worksheet(table)
    index = table.column(wanted or "grade")
    index = _chosen(table, wanted, list(range(len(table.headings)))) if index is None else index
    # In every language, the maximum comes right after the grade.
    most = table.column("maximum grade")
    return Column(index, [table.cell(row, index + 1 if most is None else most) for row in range(len(table.rows))])


def require_worksheet(table: Table) -> None:
    if not table.is_worksheet:
        raise UserError(f"{table.file} is no Moodle grading worksheet: that starts with ids such as Participant 12.")


def _chosen(table: Table, wanted: str | None, columns: list[int]) -> int:
    found = columns
    if wanted:
        titles = {index: (table.headings[index], table.headings[index].rpartition("(")[0]) for index in columns}
        found = [index for index in columns if bare(wanted) in map(bare, titles[index])]
        found = found or [index for index in columns if _has_words(table.headings[index], wanted)]
    if len(found) != 1:
        choices = ", ".join(quoted(table.headings[index]) for index in found or columns) or "none"
        raise UserError(f"Say which column of {table.file} to fill, with --column. The choices are: {choices}.")
    return found[0]


def _has_words(heading: str, wanted: str) -> bool:
    """Lab 1 is not part of Lab 10."""
    return bool(re.search(rf"(?<!\w){re.escape(wanted.strip())}(?!\w)", heading, re.IGNORECASE))


def rows_and_records(book: Classbook, table: Table) -> list[tuple[int, Person, Record]]:
    """`book` must have been read with the table's people."""
    by_id: dict[str, list[tuple[Person, Record]]] = {}
    for record in book.records:
        for member in record.party.members:
            for id in set(member.ids):
                by_id.setdefault(id, []).append((member, record))
    found = []
    for row, id in table.students():
        if candidates := by_id.get(key(id)):
            person, record = min(candidates, key=lambda pair: not pair[1].grade.set_by_staff)
            found.append((row, person, record))
    return found


def unplaced(book: Classbook, placed: list[tuple[int, Person, Record]]) -> list[str]:
    people = {person.id for _, person, _ in placed}
    return [
        f"{record.party.id}  {record.party.name}".strip()
        for record in book.records
        if record.result and not (record.party.members and all(one.id in people for one in record.party.members))
    ]


def fill(book: Classbook, table: Table, column: Column, *, incomplete: bool, absent_zero: bool) -> Filled:
    placed = rows_and_records(book, table)
    filled = Filled(unplaced=unplaced(book, placed))
    feedback = table.column("feedback comments")
    for row, _ in table.students():
        # Platforms read back only ids, grades and feedback, so a name that looks like a formula can be guarded.
        table.rows[row] = [
            cell if _HARMLESS.fullmatch(cell.strip()) or index == feedback else guarded(cell)
            for index, cell in enumerate(table.rows[row])
        ]
    for row, person, record in placed:
        grade, old, who = record.grade, table.cell(row, column.index), person.name or person.id
        is_forced = absent_zero if grade.waiting == [NOTHING_HANDED_IN] and not old else incomplete and record.result
        if bare(old) in _EXCUSED:
            filled.left.append(f"{who}: {quoted(old)} in the gradebook")
        elif grade.waiting and not is_forced:
            filled.left.append(f"{who}: needs {', '.join(grade.waiting)}")
        else:
            text = _scaled(table, row, column, grade.value / grade.scale)
            table.rows[row] += [""] * (column.index + 1 - len(table.rows[row]))
            table.rows[row][column.index] = text
            filled.count += 1
            if old and old.replace(",", ".") != text.replace(",", "."):
                filled.replaced.append(f"{who}: {quoted(old)} → {text}")
    return filled


def _scaled(table: Table, row: int, column: Column, share: float) -> str:
    spelt = column.most[row]
    try:
        most = number(spelt)
    except UserError as error:
        raise UserError(
            f"{table.file}: the best grade of {quoted(table.headings[column.index])} is unclear. {error}"
        ) from None
    if not most:
        raise UserError(
            f"{table.file}: {quoted(table.headings[column.index])} is worth 0 points. Give it points first."
        )
    marks = re.findall("[.,]", spelt) or ["," if table.separator == ";" else "."]
    return f"{rounded(share * most):.2f}".replace(".", marks[-1])


def table_bytes(table: Table) -> bytes:
    stream = io.StringIO()
    csv.writer(stream, delimiter=table.separator, lineterminator=table.line_end).writerows(table.rows)
    return table.byte_order_mark + stream.getvalue().encode(table.encoding)
