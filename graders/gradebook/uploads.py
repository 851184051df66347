"""Makes the file that takes grades back to Canvas or Moodle, from the gradebook or worksheet that came from there."""

import csv
import io
import math
import re
from dataclasses import dataclass, field
from datetime import datetime

from graders.errors import UserError
from graders.gradebook.enter_marks import worksheet_deadline
from graders.gradebook.grades import NOTHING_HANDED_IN, Classbook, Record, rounded
from graders.gradebook.marks import DUE, in_force
from graders.intake import moodle
from graders.intake.roster import Person
from graders.intake.tables import Spreadsheet
from graders.intake.workbooks import Rows
from graders.text.values import bare, number, quoted
from reports.spreadsheets import guarded

_ASSIGNMENT = re.compile(r".*[(（]\d+[)）]")
_EXCUSED = ("ex", "na")
_HARMLESS = re.compile(r"-|[+-]?[\d.,]+%?")
# Canvas's importer wants them in this order.
_CANVAS_IDENTIFYING = (
    *("Student", "LastName", "FirstName", "ID"),
    *("SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section"),
)


@dataclass
class Column:
    """Where the grades go."""

    index: int
    most: float
    decimal_mark: str = "."
    scale: dict[float, str] = field(default_factory=dict)  # a Moodle scale's only values, each with its spelling

    def cell_for(self, share: float) -> str | None:
        """The cell's text for this share of the maximum. None between two steps of a scale: staff must choose."""
        value = rounded(share * self.most)
        if self.scale:
            return next((text for step, text in self.scale.items() if math.isclose(step, value)), None)
        return f"{value:.2f}".replace(".", self.decimal_mark)


@dataclass
class Filled:
    cells: dict[int, str] = field(default_factory=dict)  # the grades, by row
    left: list[str] = field(default_factory=list)  # why a student gets none
    replaced: list[str] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)


def canvas_column(table: Spreadsheet, wanted: str | None) -> Column:
    if table.points_row is None or table.column("id") is None:
        raise UserError(f"{table.file} is no Canvas gradebook: that has an ID column and a row of Points Possible.")
    index = _chosen(table, wanted, [i for i, heading in enumerate(table.headings) if _ASSIGNMENT.fullmatch(heading)])
    with table.at(table.points_row, index):
        return _points_column(index, table.cell(table.points_row, index))


def moodle_column(table: Spreadsheet, wanted: str | None) -> Column:
    require_worksheet(table)
    index = table.column(moodle.GRADE)
    if index is None:
        index = _chosen(table, wanted, list(range(len(table.headings))))
    elif wanted and bare(wanted) not in (moodle.GRADE, bare(table.headings[index])):
        raise UserError(f"Moodle reads grades only from {quoted(table.headings[index])}. Leave out --column.")
    most = table.column(moodle.MAXIMUM, "scale")
    if most is None:
        most = index + 1  # in every language, it comes right after the grade
    maxima = {table.cell(row, most): row for row, _ in table.students()}
    if len(maxima) != 1 or most >= len(table.headings):
        raise UserError(f"{table.file} does not give one maximum grade for all its rows. Download it again.")
    [(text, row)] = maxima.items()
    with table.at(row, most):
        if len(text.splitlines()) > 1 or bare(table.headings[most]) == "scale":
            return _scale_column(index, [value.strip() for value in text.splitlines() if value.strip()])
        # Moodle writes no thousands marks, so its 100.000 is a hundred.
        return _points_column(index, re.sub(r"([.,])000$", r"\g<1>0", text))


def _points_column(index: int, maximum: str) -> Column:
    most = number(maximum)
    if not most:
        raise UserError("the assignment is worth 0 points. Give it points first.")
    # Both platforms take a point in every language, and Moodle takes a comma only in some.
    return Column(index, most, decimal_mark="," if re.search(r",\d+$", maximum) else ".")


def _scale_column(index: int, values: list[str]) -> Column:
    are_numbers = all(re.fullmatch(r"\d+(\.\d+)?", value) for value in values)
    steps = [float(value) for value in values] if are_numbers else []
    if len(steps) < 2 or steps != sorted(set(steps)):
        raise UserError(
            f"the assignment has the scale {quoted(', '.join(values))}, and which grade earns which step is unknown. "
            "Give it points in Moodle and download the worksheet again, or work from `export DIR csv`."
        )
    return Column(index, steps[-1], scale=dict(zip(steps, values, strict=True)))


def require_worksheet(table: Spreadsheet) -> None:
    if not table.is_worksheet:
        raise UserError(f"{table.file} is no Moodle grading worksheet: that starts with ids such as Participant 12.")


def _chosen(table: Spreadsheet, wanted: str | None, columns: list[int]) -> int:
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
    """Whether the heading has `wanted` as whole words, so that Lab 1 does not match Lab 10."""
    return bool(re.search(rf"(?<!\w){re.escape(wanted.strip())}(?!\w)", heading, re.IGNORECASE))


def rows_and_records(book: Classbook, table: Spreadsheet) -> list[tuple[int, Person, Record]]:
    """Each row with its student and record. `book` must have been read with the table's people."""
    people = [(row, book.person_in_table(id)) for row, id in table.students()]
    return [(row, person, book.record_of(person)) for row, person in people if person]


def unplaced(book: Classbook, placed: list[tuple[int, Person, Record]]) -> list[str]:
    people = {person.id for _, person, _ in placed}
    return [
        f"{record.party.id}  {record.party.name}".strip()
        for record in book.records
        if record.result and not (record.party.members and all(one.id in people for one in record.party.members))
    ]


def fill(book: Classbook, table: Spreadsheet, column: Column, *, incomplete: bool, absent_zero: bool) -> Filled:
    placed = rows_and_records(book, table)
    filled = Filled(unplaced=unplaced(book, placed))
    for row, person, record in placed:
        grade = record.grade
        old = table.cell(row, column.index)
        who = person.name or person.id
        if grade.waiting == [NOTHING_HANDED_IN]:
            is_forced = absent_zero and not old
        else:
            is_forced = incomplete and record.result is not None
        new = column.cell_for(grade.value / grade.scale)
        if bare(old) in _EXCUSED:
            filled.left.append(f"{who}: {quoted(old)} in the gradebook")
        elif grade.waiting and not is_forced:
            filled.left.append(f"{who}: needs {', '.join(grade.waiting)}")
        elif _misses_extension(book, table, row, record):
            filled.left.append(f"{who}: the worksheet has an extension that is not entered. Enter it with --sheet")
        elif new is None:
            steps = ", ".join(column.scale.values())
            filled.left.append(f"{who}: {grade.value:g} of {grade.scale:g} is none of {steps}. Use override-final")
        else:
            filled.cells[row] = new
            if old and old.replace(",", ".") != new.replace(",", "."):
                filled.replaced.append(f"{who}: {quoted(old)} → {new}")
    return filled


def _misses_extension(book: Classbook, table: Spreadsheet, row: int, record: Record) -> bool:
    """Whether a penalty counts from an earlier deadline than the one that Moodle now shows."""
    grade = record.grade
    if not table.is_worksheet or not grade.penalty or grade.set_by_staff or record.counted is None:
        return False
    with table.at(row):
        shown = worksheet_deadline(table, row, book.policy)
    if shown is None:
        return False
    round = record.counted.hand_in.round
    deadlines = book.policy.due[round - 1 : round]
    if entered := in_force(record.history, round).get(DUE):
        deadlines.append(datetime.fromisoformat(entered.value))
    return book.policy.days_late(shown, deadlines) != 0


def canvas_upload(table: Spreadsheet, column: Column, filled: Filled) -> bytes:
    """Canvas takes every cell that differs from its gradebook for a change, an empty one too.

    So the file has nothing that could be out of date: no other column, and no student without a new grade.
    """
    assert table.points_row is not None
    identifying = [index for index in map(table.column, _CANVAS_IDENTIFYING) if index is not None]
    rows = []
    for row in (table.top, table.points_row, *filled.cells):
        cells = [table.cell(row, index) for index in identifying]
        rows.append([*map(_as_text, cells), filled.cells.get(row) or _as_text(table.cell(row, column.index))])
    rows[1][0] = "    Points Possible"
    return _csv(table, rows)


def moodle_upload(table: Spreadsheet, column: Column, filled: Filled) -> bytes:
    """The whole worksheet. Moodle itself passes over an empty grade, and a row that is older than its own."""
    last_graded = table.column(moodle.GRADED)
    feedback = {table.column("feedback comments")}
    if last_graded is not None and table.column("feedback comments") is None:
        feedback = set(range(last_graded + 1, len(table.headings)))
    rows = [table.headings]
    for row, _ in table.students():
        cells = table.rows[row] + [""] * (len(table.headings) - len(table.rows[row]))
        cells[column.index] = filled.cells.get(row, cells[column.index])
        # Moodle reads the feedback back, so it must stay as it is. It is the staff's own text.
        rows.append([cell if index in feedback else _as_text(cell) for index, cell in enumerate(cells)])
    return _csv(table, rows)


def _as_text(cell: str) -> str:
    return cell if _HARMLESS.fullmatch(cell.strip()) else guarded(cell)


def _csv(table: Spreadsheet, rows: Rows) -> bytes:
    """A CSV file that the platforms can read, however the download has been saved since."""
    stream = io.StringIO()
    separator = ";" if table.separator == ";" else ","
    csv.writer(stream, delimiter=separator, lineterminator=table.line_end).writerows(rows)
    return stream.getvalue().encode("utf-8-sig" if table.encoding == "utf-8-sig" else "utf-8")
