"""The rosters that a class remembers, and the one list of people and groups that they make together."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import PurePath

from msgspec.structs import replace

from graders.errors import UserError, unknown
from graders.gradebook import names
from graders.gradebook.ledger import Ledger, Roster
from graders.gradebook.people import KINDS, UNKNOWN, Directory, distinct, ids_of, label
from graders.intake.roster import Person
from graders.text.values import bare, key, quoted

LARGEST_GROUP = 5  # that shares a grade without the staff's word


def remember(ledger: Ledger, new: Roster) -> list[str]:
    """Adds a roster. A corrected file takes the place of its earlier version; returns who is no longer in it."""
    for position, old in enumerate(ledger.rosters):
        if old.file != new.file or not _is_correction(old, new):
            continue
        submitted = {person.id for person in old.people if person.has_submitted}
        # The worksheet of a later round lists those who did not resubmit as not having submitted.
        people = [replace(one, has_submitted=True) if one.id in submitted else one for one in new.people]
        ledger.rosters[position] = Roster(new.file, people)
        listed = {person.id for person in people}
        return [label(person) for person in old.people if person.id not in listed]
    ledger.rosters.append(new)
    return []


def _is_correction(old: Roster, new: Roster) -> bool:
    """Whether `new` corrects `old`. Another section, or a table without groups, may have the same file name."""
    has_same_people = {person.id for person in old.people} & {person.id for person in new.people}
    loses_groups = any(person.group for person in old.people) and not any(person.group for person in new.people)
    return bool(has_same_people) and not loses_groups


def forget(ledger: Ledger, file: str) -> None:
    """`file` is a path from the output folder. The file's name alone will do, if only one has it."""
    files = list(dict.fromkeys(roster.file for roster in ledger.rosters))
    name = PurePath(file).name
    fitting = [file] if file in files else [one for one in files if PurePath(one).name == name]
    if not files:
        raise UserError("This class has no roster to forget.")
    if len(fitting) > 1:
        raise UserError(f"Several rosters are called {quoted(name)}. Give the path that --roster had.")
    if not fitting:
        raise unknown("roster", name, [PurePath(one).name for one in files])
    ledger.rosters = [roster for roster in ledger.rosters if roster.file != fitting[0]]


@dataclass
class Unsure:
    """Why it is not known which group someone is in."""

    reason: str
    groups: set[str] = field(default_factory=set)  # as keys: those that they may be in


class Roll:
    """Everyone on the rosters. `extra` is a table for one reading only: its groups give way to the rosters'."""

    def __init__(self, rosters: list[Roster], extra: list[Person] | None = None) -> None:
        self.directory = Directory()
        self.unsure: dict[str, Unsure] = {}  # by person
        self._stated: dict[str, dict[str, tuple[str, str]]] = {}  # by person and group: its name, and the file
        # Tables whose kind of id is known come first, since they show what kind the others have.
        order = sorted(range(len(rosters)), key=lambda position: not _has_platform_id(rosters[position].people[0]))
        added = {position: self._add(rosters[position], gives_way=False) for position in order}
        self._use_first_ids([added[position] for position in sorted(added)])
        extra_rows = self._add(Roster("the table", extra or []), gives_way=True)
        self.extra_ids = {key(row.id): id for id, row in extra_rows.items()}  # the person for each id in `extra`
        self.sizes = Counter(group for stated in self._stated.values() for group in stated)
        self._settle_conflicts()
        for id, unsure in self.unsure.items():
            unsure.groups |= self._stated.get(id, {}).keys()
            self.directory.add(replace(self.directory.people[id], group=""))

        self.groups: dict[str, list[Person]] = {}
        self.maybe_in: dict[str, list[Person]] = {}  # by group: those who are unsure
        for person in self.directory.people.values():
            if person.group:
                self.groups.setdefault(names.group_key(person.group), []).append(person)
            for group in self.unsure[person.id].groups if person.id in self.unsure else ():
                self.maybe_in.setdefault(group, []).append(person)
        self._by_spelling: dict[str, list[str]] = {}
        for group in sorted({*self.groups, *self.maybe_in}):
            self._by_spelling.setdefault(names.spelling(group) or group, []).append(group)

    def is_large(self, group: str) -> bool:
        """Whether the group with this key is too large for a lab group. Members of other groups count too."""
        return self.sizes[group] > LARGEST_GROUP

    def groups_called(self, name: str) -> list[str]:
        """The keys of the groups with this name. A download may have changed its punctuation."""
        group = names.group_key(name)
        return [group] if group in self.groups or group in self.maybe_in else self.groups_like(group)

    def groups_like(self, group: str) -> list[str]:
        return self._by_spelling.get(names.spelling(group), [])

    def _add(self, roster: Roster, *, gives_way: bool) -> dict[str, Person]:
        """Adds a roster's people, and returns each one's row, by their id."""
        added = {}
        rows = _without_shared_ids(roster.people)
        kinds = self._likeliest_kinds(rows)
        identities = [self.directory.same_as(row, kinds) for row in rows]
        claims = Counter(identity.person.id for identity in identities if identity.person)
        file = PurePath(roster.file).name
        for row, identity in zip(rows, identities, strict=True):
            group = names.group_key(row.group)
            known = identity.person
            if known and claims[known.id] > 1 and (known.id in added or not set(row.ids) & set(known.ids)):
                known = None  # another row is theirs
            if identity.suspects and group and not _has_platform_id(row):
                suspects = distinct(identity.suspects + self.directory.called(row.name))
                reason = f"{file} has {label(row)} in {row.group}, which could be {' or '.join(map(label, suspects))}."
                for suspect in suspects:
                    self.unsure.setdefault(suspect.id, Unsure(reason)).groups.add(group)
                continue
            row = replace(row, group=row.group if group else "")
            person = _joined(self.directory.people[known.id], row) if known else self._with_free_id(row)
            self.directory.add(person)
            added[person.id] = row
            if group and not (gives_way and person.id in self._stated):
                self._stated.setdefault(person.id, {}).setdefault(group, (row.group, file))
        return added

    def _use_first_ids(self, added: list[dict[str, Person]]) -> None:
        """Everyone goes by their id in the first roster that lists them, unless someone else does."""
        first = {id: row for rows in reversed(added) for id, row in rows.items()}
        taken = set(first)
        renamed = {}
        for id, row in first.items():
            renamed[id] = id if row.id in taken else row.id
            taken.add(row.id)
        people = self.directory.people.items()
        self.directory = Directory(replace(one, id=renamed[id], name=first[id].name or one.name) for id, one in people)
        self.unsure = {renamed[id]: unsure for id, unsure in self.unsure.items()}
        self._stated = {renamed[id]: stated for id, stated in self._stated.items()}

    def _settle_conflicts(self) -> None:
        """For someone in several groups, takes the only small one. If there is no such group, they are unsure."""
        for id, stated in self._stated.items():
            person = self.directory.people[id]
            likely = [place for group, place in stated.items() if not self.is_large(group)]
            if len(likely) == 1:
                self.directory.people[id] = replace(person, group=likely[0][0])
            elif len(stated) > 1:
                places = " and in ".join(f"{name} ({file})" for name, file in stated.values())
                advice = "`grade --forget-roster FILE` forgets a roster that is out of date."
                self.unsure.setdefault(id, Unsure(f"{label(person)} is in {places}. {advice}"))

    def _likeliest_kinds(self, rows: list[Person]) -> list[str]:
        """The kinds that a column of unknown ids may have: those under which most of its ids are known."""
        ids = [id for row in rows for kind, id in ids_of(row) if kind == UNKNOWN]
        counts = {kind: sum(bool(self.directory.with_id(id, [kind])) for id in ids) for kind in KINDS}
        return [kind for kind, count in counts.items() if count == max(counts.values())]

    def _with_free_id(self, row: Person) -> Person:
        """Adds a suffix to an id that is taken. One person's student number may be another's id on a platform."""
        while row.id in self.directory.people:
            row = replace(row, id=f"{row.id} ({row.name or 'another'})")
        return row


def _has_platform_id(person: Person) -> bool:
    return bool(person.canvas or person.moodle)


def _without_shared_ids(rows: list[Person]) -> list[Person]:
    """Drops placeholder ids: a dash, or a value such as N/A that several rows have."""
    counts = Counter(id for row in rows for id in set(row.others))
    return [replace(row, others=[id for id in row.others if counts[id] == 1 and bare(id)]) for row in rows]


def _joined(old: Person, new: Person) -> Person:
    has_submitted = new.has_submitted if old.has_submitted is None else old.has_submitted or bool(new.has_submitted)
    return replace(
        old,
        name=old.name or new.name,
        email=old.email or new.email,
        group=old.group or new.group,
        ids=list(dict.fromkeys(old.ids + new.ids)),
        others=list(dict.fromkeys(old.others + new.others)),
        canvas=list(dict.fromkeys(old.canvas + new.canvas)),
        moodle=list(dict.fromkeys(old.moodle + new.moodle)),
        has_submitted=has_submitted,
        draft=new.draft if new.moodle else old.draft,
    )
