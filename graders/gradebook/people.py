"""Who is who: finds people by their ids, each within its own kind."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from graders.gradebook import names
from graders.intake.roster import Person
from graders.intake.tables import Spreadsheet
from graders.text.values import bare, key
from reports.model import Member

CANVAS = "canvas"
MOODLE = "moodle"
SCHOOL = "school"  # student numbers, logins and emails
UNKNOWN = "unknown"  # under a heading such as "id"
KINDS = (CANVAS, MOODLE, SCHOOL)


@dataclass
class Identity:
    """The result of a search: the person if that is certain, and otherwise the candidates."""

    person: Person | None
    suspects: list[Person] = field(default_factory=list)


def ids_of(person: Person) -> list[tuple[str, str]]:
    """Each id with its kind."""
    known = [
        *((CANVAS, id) for id in person.canvas),
        *((MOODLE, id) for id in person.moodle),
        *((SCHOOL, id) for id in person.others),
    ]
    placed = {id for _, id in known}
    return known + [(SCHOOL if "@" in id else UNKNOWN, id) for id in person.ids if id not in placed]


def kind_of_ids(table: Spreadsheet) -> str:
    """CANVAS or SCHOOL, going by the heading of the table's ids. Empty if the heading does not tell."""
    heading = bare(table.headings[table.id_column])
    if heading == "canvasuserid" or (heading == "id" and table.points_row is not None):
        return CANVAS
    return SCHOOL if heading in ("studentid", "sid", "studentnumber", "idnumber", "sisuserid") else ""


def distinct(people: Iterable[Person]) -> list[Person]:
    return list({person.id: person for person in people}.values())


def label(person: Person | Member) -> str:
    return f"{person.name} ({person.id})" if person.name else person.id


class Directory:
    def __init__(self, people: Iterable[Person] = ()) -> None:
        self.people: dict[str, Person] = {}
        self._by_id: dict[tuple[str, str], dict[str, None]] = {}
        self._by_name: dict[str, dict[str, None]] = {}
        for person in people:
            self.add(person)

    def add(self, person: Person) -> None:
        """Adds a person, or replaces the one with the same id."""
        self.people[person.id] = person
        for kind_and_id in ids_of(person):
            self._by_id.setdefault(kind_and_id, {})[person.id] = None
        for spelling in names.spellings(person.name):
            self._by_name.setdefault(spelling, {})[person.id] = None

    def with_id(self, text: str, kinds: Collection[str] = (*KINDS, UNKNOWN)) -> list[Person]:
        wanted = key(text)
        found = [(kind, self.people[id]) for kind in kinds for id in self._by_id.get((kind, wanted), {})]
        # A later table may have told the kind of an id that was unknown.
        return distinct(person for kind, person in found if (kind, wanted) in ids_of(person))

    def with_id_of_kind(self, text: str, kind: str) -> list[Person]:
        """The people with this id of this kind. Ids of unknown kind match too, unless the kind is ruled out."""
        unknown = self.with_id(text, [UNKNOWN])
        if kind == SCHOOL:
            return distinct(self.with_id(text, [SCHOOL]) + unknown)
        return self.with_id(text, [kind]) or [one for one in unknown if kind not in dict(ids_of(one))]

    def with_id_and_name(self, text: str, name: str) -> list[Person]:
        """The people who have this id, of any kind, and whose name agrees."""
        return [person for person in self.with_id(text) if names.agree(name, person.name)]

    def called(self, name: str) -> list[Person]:
        return [self.people[id] for id in self._by_name.get(names.spelling(name), {})]

    def contradicts(self, name: str, person: Person) -> bool:
        """Whether the name is plainly not this person's."""
        if not name or not person.name or names.agree(name, person.name):
            return False
        return not names.overlap(name, person.name) or bool(self.called(name))

    def same_as(self, other: Person, kinds: Collection[str] = KINDS) -> Identity:
        """Finds someone from another table, or from an earlier day. `kinds` is what their unknown ids may be."""
        same_id = self.people.get(other.id)
        if same_id and (same_id.name, ids_of(same_id)) == (other.name, ids_of(other)):
            return Identity(same_id)
        shared: Counter[str] = Counter()
        for kind, id in ids_of(other):
            fitting = self.with_id(id, [*kinds, UNKNOWN]) if kind == UNKNOWN else self.with_id_of_kind(id, kind)
            shared.update(person.id for person in fitting or self.with_id_and_name(id, other.name))
        found = [self.people[id] for id in shared]
        if other.canvas:
            if same := [person for person in found if person.canvas == other.canvas]:
                return Identity(same[0])
            found = [person for person in found if not person.canvas]
        fitting = [person for person in found if shared[person.id] > 1 or not self.contradicts(other.name, person)]
        if len(fitting) > 1:
            fitting = [person for person in fitting if names.agree(other.name, person.name)]
        if len(fitting) == 1:
            return Identity(fitting[0])
        of_other_kinds = [person for kind, id in ids_of(other) if kind == UNKNOWN for person in self.with_id(id)]
        return Identity(None, distinct(found + of_other_kinds))

    def identify(self, member: Member, *, is_any_kind: bool = False) -> Identity:
        """Finds a member as a student or Gradescope names them: by the school's id, unless `is_any_kind`."""
        by_email = self.with_id(member.email) if member.email else []
        by_id = self.with_id_of_kind(member.id, SCHOOL)
        anyone = distinct(by_email + self.with_id(member.id)) or self.called(member.id)
        if len(by_email) == 1 and (not by_id or by_email[0] in by_id):
            return Identity(by_email[0])
        if is_any_kind or not self.with_id(member.id):
            by_id = anyone
        fitting = [person for person in anyone if names.agree(member.name, person.name)]
        fitting = fitting or [person for person in by_id if not (member.name and person.name)]
        if len(fitting) == 1:
            return Identity(fitting[0])
        if suspects := distinct(anyone + self.called(member.name)):
            return Identity(None, suspects)
        ids = [key(id) for id in dict.fromkeys([member.id, member.email]) if id]
        return Identity(Person(member.id, member.name, member.email, ids=ids[:1], others=ids))
