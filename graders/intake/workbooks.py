"""Reads a workbook's tabs as rows of text, as a spreadsheet program shows them."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from xml.etree import ElementTree

from graders.errors import UserError

_ZIP = b"PK\3\4"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"

Rows = list[list[str]]
Block = tuple[str, range, range]  # a tab's name, and some of its rows and columns


@dataclass
class Tab:
    name: str
    rows: Rows
    is_hidden: bool


def is_workbook(content: bytes) -> bool:
    """Goes by the content, since the name can mislead: Blackboard's .xls is text with tabs."""
    return content.startswith((_ZIP, _OLD_EXCEL))


def tabs_in(file: Path, content: bytes) -> list[Tab]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    values: dict[str, Sequence[Sequence[object]]] = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            values[name] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        percent_blocks = list(_percent_blocks(content))
    except Exception as error:  # each reader has errors of its own for a damaged file
        raise UserError(f"{file} cannot be read as a workbook: {error}") from None
    texts = {name: [list(map(_text, row)) for row in rows] for name, rows in values.items()}
    # A cell that shows 80% holds 0.8, which must not pass for 0.8 points.
    for name, rows, columns in percent_blocks:
        for row, cells in enumerate(values[name][rows.start : rows.stop], rows.start):
            for column, value in enumerate(cells[columns.start : columns.stop], columns.start):
                if isinstance(value, int | float):
                    texts[name][row][column] = f"{100 * value:.12g}%"
    return [Tab(one.name, texts[one.name], one.visible != SheetVisibleEnum.Visible) for one in book.sheets_metadata]


def _text(value: object) -> str:
    if isinstance(value, datetime | date):
        return value.isoformat()
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _percent_blocks(content: bytes) -> Iterator[Block]:
    """The cells that are formatted as per cent. Calamine does not tell formats, so other readers do this."""
    if content.startswith(_OLD_EXCEL):
        return _percent_in_xls(content)
    archive = zipfile.ZipFile(io.BytesIO(content))
    if "content.xml" in archive.namelist():
        return _percent_in_ods(archive.read("content.xml"))
    return _percent_in_xlsx(content)


def _is_percent(number_format: str) -> bool:
    """Whether the format multiplies by 100. A % in quotes, or after a backslash, is only text."""
    return "%" in re.sub(r'"[^"]*"|\\.', "", number_format)


def _one_cell(tab: str, row: int, column: int) -> Block:
    return tab, range(row, row + 1), range(column, column + 1)


def _percent_in_xlsx(content: bytes) -> Iterator[Block]:
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):  # about parts of the file that are not needed here
        for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # some programs state a wrong size
            for row, cells in enumerate(sheet.iter_rows()):
                for column, cell in enumerate(cells):
                    if cell.value is not None and _is_percent(cell.number_format or ""):
                        yield _one_cell(sheet.title, row, column)


def _percent_in_xls(content: bytes) -> Iterator[Block]:
    import xlrd

    book = xlrd.open_workbook(file_contents=content, formatting_info=True, logfile=io.StringIO())
    for sheet in book.sheets():
        for row in range(sheet.nrows):
            for column in range(sheet.ncols):
                style = book.xf_list[sheet.cell_xf_index(row, column)]
                if _is_percent(book.format_map[style.format_key].format_str or ""):
                    yield _one_cell(sheet.name, row, column)


def _percent_in_ods(xml: bytes) -> Iterator[Block]:
    """Equal rows and equal cells are stored once, with a count."""
    for table in ElementTree.fromstring(xml).iter(f"{_ODS_TABLE}table"):
        rows = range(0)
        for row in table.iter(f"{_ODS_TABLE}table-row"):
            rows = range(rows.stop, rows.stop + int(row.get(f"{_ODS_TABLE}number-rows-repeated", 1)))
            columns = range(0)
            for cell in row:
                columns = range(columns.stop, columns.stop + int(cell.get(f"{_ODS_TABLE}number-columns-repeated", 1)))
                if cell.get(f"{_ODS_OFFICE}value-type") == "percentage":
                    yield table.get(f"{_ODS_TABLE}name", ""), rows, columns
