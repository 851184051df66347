"""Who is in the class: from a gradebook, a worksheet, a list of groups or a table of one's own."""

from msgspec import Struct

from graders.errors import UserError
from graders.intake import moodle
from graders.intake.tables import ID_HEADINGS, Spreadsheet
from graders.text.untrusted import plain
from graders.text.values import bare, key, quoted

_GROUP_HEADINGS = """group groupname team gruppe groupe grupo gruppo groep grupp grup grupa skupina ryhmä csoport
    группа""".split()  # noqa: SIM905
_CANVAS_TEST_STUDENT = "Student, Test"
_NO_SUBMISSION = "No submission"
_UNSPECIFIC_HEADINGS = ("identifier", "id", "userid")  # as a table's main id, these could be of any kind


class Person(Struct, omit_defaults=True):
    id: str
    name: str = ""
    email: str = ""
    group: str = ""
    ids: list[str] = []  # as keys: the id in each table that lists this person
    others: list[str] = []  # as keys: the school's own ids, such as student numbers, logins and emails
    canvas: list[str] = []  # as keys: Canvas's user id
    moodle: list[str] = []  # as keys: Moodle's participant number
    has_submitted: bool | None = None  # what the platform says, if it says
    draft: str = ""  # Moodle's status, if it says that the upload was not submitted


def people_in(table: Spreadsheet) -> list[Person]:
    name = table.column("full name", "name", "student", "student name")
    parts = [name] if name is not None else [table.column("first name"), table.column("last name")]
    group = table.column(*_GROUP_HEADINGS)
    canvas = _canvas_id_column(table)
    others = [column for column in map(table.column, ID_HEADINGS) if column != canvas]
    if table.is_worksheet or bare(table.headings[table.id_column]) in _UNSPECIFIC_HEADINGS:
        others = [column for column in others if column != table.id_column]
    statuses = _Statuses(table)
    people: dict[str, Person] = {}
    for row, id in table.students():
        person = Person(
            plain(id, 200), ids=list(map(key, table.spellings(id))), group=plain(table.cell(row, group), 200)
        )
        person.name = plain(" ".join(filter(None, (table.cell(row, part) for part in parts))), 200)
        cells = [table.cell(row, column) for column in others]
        person.others = [key(cell) for cell in cells if cell]
        person.canvas = [key(table.cell(row, canvas))] if table.cell(row, canvas) else []
        person.moodle = person.ids[1:]
        person.has_submitted = statuses.has_submitted(row)
        person.draft = statuses.draft(row)
        person.email = plain(next((cell for cell in (*reversed(cells), id) if "@" in cell), ""), 200)
        with table.at(row):
            if people.get(key(id), person) != person:
                raise UserError(f"the id {quoted(id)} is on an earlier row too, with other details.")
        if person.name != _CANVAS_TEST_STUDENT:
            people[key(id)] = person
    if not people:
        raise UserError(f"{table.file} lists nobody.")
    return list(people.values())


def _canvas_id_column(table: Spreadsheet) -> int | None:
    is_gradebook = table.points_row is not None or table.column("sis user id", "sis login id") is not None
    return table.column("canvas_user_id", "id") if is_gradebook else table.column("canvas_user_id")


class _Statuses:
    """What a Moodle worksheet says about who has submitted. Any other table says nothing."""

    def __init__(self, table: Spreadsheet) -> None:
        rows = [row for row, _ in table.students()] if table.is_worksheet else []
        status = table.column(moodle.STATUS) if rows else None
        submitted = table.column(moodle.SUBMITTED) if rows else None
        self._states = {row: moodle.state(table.cell(row, status)) for row in rows}
        uploaded = [self._states[row] for row in rows if table.cell(row, submitted) != moodle.NOTHING]
        self._drafts = moodle.unsubmitted_states(uploaded) - {_NO_SUBMISSION}
        # In any language, a state that goes with a time of hand-in is not "No submission".
        self._with_upload = set(uploaded) if submitted is not None else set()

    def has_submitted(self, row: int) -> bool | None:
        state = self._states.get(row, "")
        if state == _NO_SUBMISSION:
            return False
        if state.startswith("Submitted"):
            return True
        if not state or state in self._drafts or not self._with_upload:
            return None
        return state in self._with_upload

    def draft(self, row: int) -> str:
        state = self._states.get(row, "")
        return plain(state, 200) if state in self._drafts else ""
