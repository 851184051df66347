"""Tables for a spreadsheet program. Text stays text: it never becomes a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

Cell = str | float | None

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")


def guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text[1:]) else text


def csv_text(rows: Iterable[Sequence[Cell]]) -> str:
    """With a byte-order mark, without which Excel misreads accents."""
    stream = io.StringIO()
    # Text is quoted, so that a program which splits at semicolons cannot find a formula inside a cell.
    csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_csv_cell, row) for row in rows)
    return f"\ufeff{stream.getvalue()}"


def _csv_cell(cell: Cell) -> Cell:
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    return guarded(cell) if isinstance(cell, str) else cell


def workbook(rows: Sequence[Sequence[Cell]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    for row in rows:
        sheet.append(list(row))
    for index, column in enumerate(sheet.iter_cols(), 1):
        column[0].font = Font(bold=True)
        longest = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[get_column_letter(index)].width = 3 + min(40, max(16, longest))  # a date and a time fit
        for cell in (cell for cell in column if isinstance(cell.value, str)):
            cell.data_type = "s"  # openpyxl takes text that starts with = for a formula
    sheet.freeze_panes = "C2"
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()
