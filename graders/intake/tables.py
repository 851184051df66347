"""Reads a table of students from a CSV file or a workbook, as platforms and spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from pathlib import Path

from graders.errors import UserError
from graders.text.decoding import as_text
from graders.text.values import bare, quoted

# The first that a table has is its id.
ID_HEADINGS = """identifier id canvasuserid userid studentid sid username login loginid idnumber studentnumber
    sisuserid sisloginid email emailaddress""".split()  # noqa: SIM905
_LARGEST = 20 * 2**20
_MOST_ROWS_ABOVE = 30
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_PARTICIPANT = re.compile(r"\D+(\d+)")

Rows = list[list[str]]


@dataclass
class Table:
    file: Path
    rows: Rows  # all of them, as they are in the file
    top: int  # the heading row
    id_column: int
    separator: str = ","
    encoding: str = "utf-8"
    byte_order_mark: bytes = b""
    line_end: str = "\r\n"

    @property
    def headings(self) -> list[str]:
        return [cell.strip() for cell in self.rows[self.top]]

    @cached_property
    def is_worksheet(self) -> bool:
        """Whether it is Moodle's, in any language."""
        heading = bare(self.headings[self.id_column])
        if "version" in map(bare, self.headings):
            return False  # a sheet of marks, whose ids may happen to look like Moodle's
        return heading == "identifier" or (len(self.headings) > 5 and _lists_participants(self.rows, self.top))

    @property
    def doubts(self) -> list[str]:
        """A file does not say which code page it is in, and a few letters may not show it."""
        if self.encoding.startswith("utf"):
            return []
        sample = next((cell for row in self.rows for cell in row if not cell.isascii()), "")
        advice = "If that looks wrong, save it as UTF-8 or .xlsx and give it again."
        return [f"{self.file} is not UTF-8. It was read as {self.encoding}, which gives {quoted(sample)}. {advice}"]

    def column(self, *names: str) -> int | None:
        """The column with the first of these headings."""
        headings = list(map(bare, self.headings))
        for name in map(bare, names):
            if headings.count(name) > 1:
                raise UserError(f"{self.file} has two columns called {quoted(self.headings[headings.index(name)])}.")
            if name in headings:
                return headings.index(name)
        return None

    def cell(self, row: int, column: int | None) -> str:
        return self.rows[row][column].strip() if column is not None and column < len(self.rows[row]) else ""

    def students(self) -> Iterator[tuple[int, str]]:
        """Each student's row and id."""
        width = len(self.headings)
        # Canvas has rows of its own under the headings, down to that of the points.
        points = self.points_row
        for row in range((self.top if points is None else points) + 1, len(self.rows)):
            id = self.cell(row, self.id_column)
            with self.at(row):
                if "".join(self.rows[row][width:]).strip():
                    raise UserError(f"it has more cells than there are headings. Is a '{self.separator}' unquoted?")
                if not id and "".join(self.rows[row]).strip():
                    raise UserError(f"it has nothing under {quoted(self.headings[self.id_column])}.")
            if id:
                yield row, id

    def spellings(self, id: str) -> list[str]:
        """Moodle's Participant 12 is just 12 in its download."""
        return [id, found[1]] if self.is_worksheet and (found := _PARTICIPANT.fullmatch(id)) else [id]

    @property
    def points_row(self) -> int | None:
        below = range(self.top + 1, min(self.top + 6, len(self.rows)))
        return next((row for row in below if "pointspossible" in map(bare, self.rows[row])), None)

    @contextmanager
    def at(self, row: int, column: int | None = None) -> Iterator[None]:
        """Says where an error is."""
        try:
            yield
        except UserError as error:
            where = "" if column is None else f", under {quoted(self.headings[column])}"
            raise UserError(f"{self.file}, row {row + 1}{where}: {error}") from None


def read_table(file: Path) -> Table:
    if not file.is_file():
        raise UserError(f"{file} is not a file.")
    if file.stat().st_size > _LARGEST:
        raise UserError(f"{file} is larger than {_LARGEST // 2**20} MB, the limit for a table.")
    found = list(_sheets(file) if file.suffix.lower() in _WORKBOOKS else _readings(file))
    if not found:
        raise UserError(f"{file} has no column of ids. Head one with 'id', 'username' or 'email'.")
    return max(found, key=lambda table: (sum(map(bool, table.headings)), -table.top))


def _readings(file: Path) -> Iterator[Table]:
    content = file.read_bytes()
    guess = as_text(content)
    text, encoding = guess.unicode_markup or "", guess.original_encoding or "utf-8"
    mark = content[: len(content) - len(guess.detector.markup)]
    csv.field_size_limit(_LARGEST)
    for separator in ",;\t|":
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
        # Some people type a space before an opening quote.
        if f'{separator} "' in text:
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True))
        for top, column in _heading_rows(rows):
            yield Table(file, rows, top, column, separator, encoding, mark, "\r\n" if "\r\n" in text else "\n")


def _sheets(file: Path) -> Iterator[Table]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(file.read_bytes()))
        opened = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
        sheets = [sheet.to_python(skip_empty_area=False, preserve_errors=True) for sheet in opened]
    except CalamineError as error:
        raise UserError(f"{file} cannot be read as a workbook: {error}") from None
    for sheet in sheets:
        rows = [list(map(_text, row)) for row in sheet]
        yield from (Table(file, rows, top, column) for top, column in _heading_rows(rows))


def _text(value: object) -> str:
    if isinstance(value, datetime | date):
        return value.isoformat()
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _heading_rows(rows: Rows) -> Iterable[tuple[int, int]]:
    """The rows that could be the headings, each with its id column."""
    for top, row in enumerate(rows[:_MOST_ROWS_ABOVE]):
        headings = list(map(bare, row))
        if name := next((name for name in ID_HEADINGS if name in headings), None):
            is_worksheet = len(row) > 5 and _lists_participants(rows, top)
            yield top, 0 if is_worksheet else headings.index(name)
        elif len(row) > 5 and all(headings[:5]) and _lists_participants(rows, top):
            yield top, 0
            return


def _lists_participants(rows: Rows, top: int) -> bool:
    """Moodle's ids are one word and a number, such as Participant 12 or Teilnehmer/in12."""
    ids = [row[0].strip() for row in rows[top + 1 :] if row and row[0].strip()]
    words = {id.rstrip("0123456789") for id in ids}
    is_heading = bare(rows[top][0]) not in ("name", "group", "team", "section", *ID_HEADINGS[2:])
    return is_heading and len(words) == 1 and len(words.pop()) > 5 and all(map(_PARTICIPANT.fullmatch, ids))
