"""Rosters and workbooks, as platforms and spreadsheet programs save them."""

from itertools import product
from pathlib import Path

import openpyxl
import pytest
from downloads import zipped

from graders.errors import UserError
from graders.intake.roster import people_in
from graders.intake.tables import read_table

BLACKBOARD = [
    "Last Name|First Name|Username|Student ID|Last Access|Availability",
    "Achternaam|Voornaam|Gebruikersnaam|Studenten-id|Laatste toegang|Beschikbaarheid",
    "姓|名|ユーザ名|学生番号|最終アクセス|利用可否",
]


@pytest.mark.parametrize("headings", BLACKBOARD)
def test_blackboards_grade_center_is_a_roster(tmp_path, headings):
    rows = [
        [*headings.split("|"), "Lab 6 [Total Pts: 100 Score] |66461"],
        ["Ash", "Ann", "aash", "700001", "2026-03-13 21:00:00", "Yes", ""],
        ["Birch", "Björn", "bbirch", "", "2026-03-13 21:00:00", "Yes", "5.00"],
    ]
    for name, separator, encoding in product(("gc.xls", "gc.csv"), "\t,", ("utf-16", "utf-8-sig")):
        text = "".join(separator.join(f'"{cell}"' for cell in row) + "\r\n" for row in rows)
        (tmp_path / name).write_bytes(text.encode(encoding))
        people = people_in(read_table(tmp_path / name))
        assert [(person.id, person.name) for person in people] == [("aash", "Ann Ash"), ("bbirch", "Björn Birch")]
        assert "700001" in people[0].others


def xlsx(file):
    book = openpyxl.Workbook()
    for row in ([], [None, "id", "a", "b", "c"], [None, "ann", 0.8, 0.8, 0.8]):
        book.active.append(row)
    book.active["C3"].number_format = "0%"
    book.active["D3"].number_format = "0.00 %"
    book.active["E3"].number_format = '0.0"%"'
    book.save(file)


def ods(file):
    def text(value):
        return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'

    def number(kind, count):
        return (
            f'<table:table-cell office:value-type="{kind}" office:value="0.8" table:number-columns-repeated="{count}"/>'
        )

    rows = [
        "",
        "".join(map(text, ("id", "a", "b", "c"))),
        text("ann") + number("percentage", 2) + number("float", 1),
    ]
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    body = "".join(f"<table:table-row><table:table-cell/>{row}</table:table-row>" for row in rows)
    files = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Marks">{body}</table:table></office:spreadsheet></office:body>'
        "</office:document-content>",
    }
    zipped(files, file)


def xls(file):
    file.write_bytes((Path(__file__).parent / "percent.xls").read_bytes())


@pytest.mark.parametrize("write", [xlsx, ods, xls])
def test_a_percent_cell_reads_as_it_shows(tmp_path, write):
    write(file := tmp_path / f"marks.{write.__name__}")
    assert read_table(file).rows[2] == ["", "ann", "80%", "80%", "0.8"]


def test_a_damaged_workbook_is_named(tmp_path):
    xlsx(file := tmp_path / "marks.xlsx")
    file.write_bytes(file.read_bytes()[:500])
    with pytest.raises(UserError, match="cannot be read as a workbook"):
        read_table(file)


def test_a_roster_names_the_tabs_that_it_leaves_out(tmp_path):
    book = openpyxl.Workbook()
    for name, rows in (("Class", [["id", "name"], [1, "Ann"]]), ("Left", [["id"], [2]]), ("Notes", [["Hello"]])):
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    book.save(tmp_path / "roster.xlsx")
    table = read_table(tmp_path / "roster.xlsx")
    assert [person.name for person in people_in(table)] == ["Ann"]
    assert table.doubts[0].endswith("were not used: 'Left', 'Notes'.")
