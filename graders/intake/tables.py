"""Reads a table of students from a CSV file or a workbook, as platforms and spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from graders.errors import UserError
from graders.intake import moodle
from graders.intake.workbooks import Rows, is_workbook, tabs_in
from graders.text.decoding import as_text
from graders.text.values import bare, quoted

# A table's id is the first of these that every student has.
ID_HEADINGS = """identifier id canvasuserid userid studentid sid username login loginid idnumber studentnumber
    sisuserid sisloginid email emailaddress githubusername githublogin github""".split()  # noqa: SIM905
_LARGEST = 20 * 2**20
_MOST_ROWS_ABOVE = 30
_BLACKBOARD_START = ("last name", "first name", "username", "student id")  # in this order in every language
_BLACKBOARD_GRADES = re.compile(r".*\[.*\] ?\|\d+")  # as in Lab 6 [Total Pts: 100 Score] |66461
_USERNAME_HEADINGS = """gebruikersnaam benutzername nomdutilisateur nombredeusuario nomedeusuário nomedoutilizador
    nomeutente användarnamn brukernavn brugernavn käyttäjätunnus nazwaużytkownika kullanıcıadı""".split()  # noqa: SIM905
_FEWEST_WORKSHEET_COLUMNS = 6


@dataclass(eq=False)
class Spreadsheet:
    file: Path
    rows: Rows  # all of them, as they are in the file
    top: int  # the heading row
    english: dict[str, int]  # a platform's columns by their English headings, whatever the site's language
    separator: str = ","
    encoding: str = "utf-8"
    line_end: str = "\r\n"
    tab: str = ""  # its name, in a workbook with several
    other_tabs: list["Spreadsheet"] = field(default_factory=list)  # those that show and have a column of ids
    unread_tabs: list[str] = field(default_factory=list)  # the rest, unless they are empty

    @property
    def headings(self) -> list[str]:
        return [cell.strip() for cell in self.rows[self.top]]

    @cached_property
    def _bare_headings(self) -> list[str]:
        return list(map(bare, self.headings))

    @cached_property
    def id_column(self) -> int:
        rows = [row for row in self._student_rows if "".join(self.rows[row]).strip()]
        complete = (column for column in self._id_columns if all(self.cell(row, column) for row in rows))
        return next(complete, self._id_columns[0])

    @cached_property
    def _id_columns(self) -> list[int]:
        if self.is_worksheet:
            return [self.english[moodle.IDENTIFIER]]
        known = {bare(name): index for name, index in self.english.items()}
        known |= {name: self._bare_headings.index(name) for name in self._bare_headings}
        return [known[name] for name in ID_HEADINGS if name in known]

    @property
    def is_worksheet(self) -> bool:
        """Whether it is Moodle's, in any language."""
        return moodle.IDENTIFIER in self.english

    @property
    def source(self) -> str:
        return f"{self.file}, tab {quoted(self.tab)}" if self.tab else str(self.file)

    @property
    def doubts(self) -> list[str]:
        """Warnings for someone who has used only this tab."""
        return self.doubts_after_using([self])

    def doubts_after_using(self, used: list["Spreadsheet"]) -> list[str]:
        doubts = []
        unused = [one.tab for one in (self, *self.other_tabs) if one not in used] + self.unread_tabs
        if unused:
            doubts.append(f"Tabs of {self.file} that were not used: {', '.join(map(quoted, unused))}.")
        if self.id_column != self._id_columns[0]:
            lacking, taken = (quoted(self.headings[column]) for column in (self._id_columns[0], self.id_column))
            doubts.append(f"In {self.source}, someone has nothing under {lacking}, so {taken} serves as the id.")
        # A file does not say which code page it is in, and a few letters may not show it.
        if not self.encoding.startswith(("utf", "ascii")):
            sample = next((cell for row in self.rows for cell in row if not cell.isascii()), "")
            doubts.append(
                f"{self.file} is not UTF-8. It was read as {self.encoding}, which gives {quoted(sample)}. "
                "If that looks wrong, save it as UTF-8 or .xlsx and give it again."
            )
        return doubts

    def column(self, *names: str) -> int | None:
        """The column with the first of these headings. English ones find a platform's translated column too."""
        headings = self._bare_headings
        english = {bare(name): index for name, index in self.english.items()}
        for name in map(bare, names):
            if headings.count(name) > 1:
                raise UserError(f"{self.source} has two columns called {quoted(self.headings[headings.index(name)])}.")
            if name in headings:
                return headings.index(name)
        return next((english[name] for name in map(bare, names) if name in english), None)

    def cell(self, row: int, column: int | None) -> str:
        return self.rows[row][column].strip() if column is not None and column < len(self.rows[row]) else ""

    def students(self) -> Iterator[tuple[int, str]]:
        """Each student's row and id."""
        width = len(self.headings)
        for row in self._student_rows:
            id = self.cell(row, self.id_column)
            with self.at(row):
                if "".join(self.rows[row][width:]).strip():
                    raise UserError(f"it has more cells than there are headings. Is a '{self.separator}' unquoted?")
                if not id and "".join(self.rows[row]).strip():
                    raise UserError(f"it has nothing under {quoted(self.headings[self.id_column])}.")
            if id:
                yield row, id

    def spellings(self, id: str) -> list[str]:
        """The forms of an id. Moodle's Participant 12 is just 12 in its download."""
        return [id, found[2]] if self.is_worksheet and (found := moodle.PARTICIPANT.fullmatch(id)) else [id]

    @property
    def _student_rows(self) -> range:
        # Canvas has rows of its own under the headings, down to that of the points.
        return range((self.points_row or self.top) + 1, len(self.rows))

    @property
    def points_row(self) -> int | None:
        below = range(self.top + 1, min(self.top + 6, len(self.rows)))
        return next((row for row in below if "pointspossible" in map(bare, self.rows[row])), None)

    @contextmanager
    def at(self, row: int, column: int | None = None) -> Iterator[None]:
        """Adds the file, row and column to a UserError that is raised within."""
        try:
            yield
        except UserError as error:
            where = "" if column is None else f", under {quoted(self.headings[column])}"
            raise UserError(f"{self.source}, row {row + 1}{where}: {error}") from None


def read_table(file: Path) -> Spreadsheet:
    if not file.is_file():
        raise UserError(f"{file} is not a file.")
    if file.stat().st_size > _LARGEST:
        raise UserError(f"{file} is larger than {_LARGEST // 2**20} MB, the limit for a table.")
    content = file.read_bytes()
    table = _from_workbook(file, content) if is_workbook(content) else _likeliest(_readings(file, content))
    if table is None:
        raise UserError(f"{file} has no column of ids. Head one with 'id', 'username' or 'email'.")
    return table


def _likeliest(tables: Iterable[Spreadsheet]) -> Spreadsheet | None:
    """The reading with the most headings. In a tie, the one whose headings are nearest the top."""
    return max(tables, key=lambda table: (sum(map(bool, table.headings)), -table.top), default=None)


def _readings(file: Path, content: bytes) -> Iterator[Spreadsheet]:
    text, encoding = as_text(content)
    line_end = "\r\n" if "\r\n" in text else "\n"
    csv.field_size_limit(_LARGEST)
    for separator in ",;\t|":
        has_spaces = f'{separator} "' in text  # some people type a space before an opening quote
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=has_spaces))
        for top, english in _heading_rows(rows):
            yield Spreadsheet(file, rows, top, english, separator=separator, encoding=encoding, line_end=line_end)


def _from_workbook(file: Path, content: bytes) -> Spreadsheet | None:
    tabs = [tab for tab in tabs_in(file, content) if any(map(any, tab.rows))]
    tables = []
    unread = []
    for tab in tabs:
        name = tab.name if len(tabs) > 1 else ""
        found = _likeliest(
            Spreadsheet(file, tab.rows, top, english, tab=name) for top, english in _heading_rows(tab.rows)
        )
        if found and not tab.is_hidden:
            tables.append(found)
        else:
            unread.append(tab.name)
    if main := _likeliest(tables):
        main.other_tabs = [table for table in tables if table is not main]
        main.unread_tabs = unread
    return main


def _heading_rows(rows: Rows) -> Iterator[tuple[int, dict[str, int]]]:
    """The rows that could be the headings, each with the columns that its platform is known to have."""
    for top, row in enumerate(rows[:_MOST_ROWS_ABOVE]):
        if english := _moodle_columns(rows, top):
            yield top, english
            return
        english = _blackboard_columns(row)
        if english or any(bare(heading) in ID_HEADINGS for heading in row):
            yield top, english


def _moodle_columns(rows: Rows, top: int) -> dict[str, int]:
    """A worksheet's columns, by their English headings. Empty if row `top` does not head a worksheet."""
    headings = [cell.strip() for cell in rows[top]]
    names = list(map(bare, headings))
    id_column = names.index(moodle.IDENTIFIER) if moodle.IDENTIFIER in names else 0
    if not names or not all(names[:5]) or names[id_column] in ("name", "group", "team", "section", *ID_HEADINGS[2:]):
        return {}
    if "version" in names or any(name.startswith("github") for name in names):
        return {}  # a sheet of marks or a roster, whose ids may happen to look like Moodle's
    listed = [row for row in rows[top + 1 :] if id_column < len(row) and row[id_column].strip()]
    by_word: dict[str, Rows] = {}
    for row in listed:
        if participant := moodle.PARTICIPANT.fullmatch(row[id_column].strip()):
            by_word.setdefault(bare(participant[1]), []).append(row)
    # A row that someone has added, such as a total, must not hide what the table is.
    word = next((word for word, theirs in by_word.items() if 2 * len(theirs) > len(listed)), None)
    if word is None:
        return {}
    students = [[*map(str.strip, row), *[""] * (len(headings) - len(row))] for row in by_word[word]]
    if moodle.IDENTIFIER in names and (moodle.GRADE in names or id_column > 0):
        return {moodle.IDENTIFIER: id_column}  # it is in English, so its headings say the rest
    found = moodle.find_columns(headings, [[row[index] for row in students] for index in range(len(headings))])
    is_like_one = len(headings) >= _FEWEST_WORKSHEET_COLUMNS and (moodle.GRADED in found or len(word) > 5)
    return found if is_like_one or moodle.IDENTIFIER in names else {}


def _blackboard_columns(headings: list[str]) -> dict[str, int]:
    """The columns of a translated Grade Center download, by their English headings. Empty for other tables."""
    if len(headings) < len(_BLACKBOARD_START) or any(bare(heading) == "username" for heading in headings):
        return {}
    has_grades = any(_BLACKBOARD_GRADES.fullmatch(heading.strip()) for heading in headings[len(_BLACKBOARD_START) :])
    if has_grades or (bare(headings[2]) in _USERNAME_HEADINGS and "id" in bare(headings[3])):
        return {name: index for index, name in enumerate(_BLACKBOARD_START)}
    return {}
