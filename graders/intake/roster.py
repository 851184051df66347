"""Who is in the class: from a gradebook, a worksheet, a list of groups or a table of one's own."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from graders.errors import UserError
from graders.intake.tables import ID_HEADINGS, Table
from graders.text.untrusted import plain
from graders.text.values import bare, key, quoted

_GROUP_HEADINGS = ("group", "group name", "team", "gruppe", "groupe", "grupo", "gruppo", "groep", "grupp")
_CANVAS_TEST_STUDENT = "Student, Test"


class Person(Struct, omit_defaults=True):
    id: str
    name: str = ""
    email: str = ""
    group: str = ""
    ids: list[str] = []  # as keys: the id in each table that lists this person
    others: list[str] = []  # as keys: logins, student numbers and the like


def people_in(table: Table) -> list[Person]:
    name = table.column("full name", "name", "student", "student name")
    if name is None and table.is_worksheet and table.column("identifier") is None:
        name = 1  # a translated worksheet
    parts = [name] if name is not None else [table.column("first name"), table.column("last name")]
    group, others = table.column(*_GROUP_HEADINGS), [table.column(heading) for heading in ID_HEADINGS]
    people: dict[str, Person] = {}
    for row, id in table.students():
        person = Person(
            plain(id, 200), ids=list(map(key, table.spellings(id))), group=plain(table.cell(row, group), 200)
        )
        person.name = plain(" ".join(filter(None, (table.cell(row, part) for part in parts))), 200)
        cells = [table.cell(row, column) for column in others if column != table.id_column]
        person.others = [key(cell) for cell in cells if cell]
        person.email = plain(next((cell for cell in (*reversed(cells), id) if "@" in cell), ""), 200)
        with table.at(row):
            if people.get(key(id), person) != person:
                raise UserError(f"the id {quoted(id)} is on an earlier row too, with other details.")
        if person.name != _CANVAS_TEST_STUDENT:
            people[key(id)] = person
    if not people:
        raise UserError(f"{table.file} lists nobody.")
    return list(people.values())


def merged(known: list[Person], more: list[Person]) -> list[Person]:
    """Two tables about the same class, which need not use the same kind of id."""
    people, directory = {person.id: person for person in known}, Directory(known)
    listed = {id for person in more for id in person.ids}
    for new in more:
        old = directory.by_id(*new.ids)
        if old is None and (old := directory.by_anything(new.id, *new.others)) and listed & set(old.ids):
            old = None  # another row is theirs
        if old is None:
            people[new.id] = new
            continue
        people[old.id] = replace(
            old,
            name=old.name or new.name,
            email=old.email or new.email,
            group=old.group or new.group,
            ids=list(dict.fromkeys(old.ids + new.ids)),
            others=list(dict.fromkeys(old.others + new.others)),
        )
    return list(people.values())


class Directory:
    """Finds a person, and only if there is exactly one who fits."""

    def __init__(self, people: Iterable[Person]) -> None:
        self._ids: dict[str, dict[str, Person]] = {}
        self._others: dict[str, dict[str, Person]] = {}
        self._names: dict[str, dict[str, Person]] = {}
        for person in people:
            for index, keys in ((self._ids, person.ids), (self._others, person.others)):
                for one in keys:
                    index.setdefault(one, {})[person.id] = person
            self._names.setdefault(bare(person.name), {})[person.id] = person

    def by_id(self, *ids: str) -> Person | None:
        return _only(self._ids, map(key, ids))

    def by_anything(self, *texts: str) -> Person | None:
        keys = list(map(key, texts))
        return _only(self._ids, keys) or _only(self._others, keys) or _only(self._names, map(bare, texts))


def _only(index: dict[str, dict[str, Person]], keys: Iterable[str]) -> Person | None:
    found = {id: person for one in keys if one for id, person in index.get(one, {}).items()}
    return found.popitem()[1] if len(found) == 1 else None
