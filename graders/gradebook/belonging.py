"""Which entries in the log count for a party. Each belongs to the people, work and scale that it was for."""

from dataclasses import dataclass, field
from itertools import zip_longest

from msgspec.structs import replace

from graders.gradebook import marks
from graders.gradebook.groups import Party
from graders.gradebook.marks import Change, Item, Subject
from graders.gradebook.people import Directory, label
from graders.gradebook.rubrics import Rubric
from graders.intake.roster import Person
from graders.storage import digest


@dataclass
class Entry:
    position: int  # in the log
    change: Change
    current: Change  # the same, with the points that its rubric items have today
    subject: Subject
    people: frozenset[str]  # the subject's, by their ids of today
    to: str  # the subject's `to`, by their id of today


@dataclass
class Held:
    """An entry that does not count until the staff keep it, discard it or enter another."""

    entry: Entry
    why: str


@dataclass
class Belongings:
    entries: list[Entry] = field(default_factory=list)  # all that concerns the party, oldest first
    counting: list[Entry] = field(default_factory=list)
    held: list[Held] = field(default_factory=list)
    comments: dict[str, str] = field(default_factory=dict)  # by member; by "" if nobody is known

    def without_steps(self) -> list[Change]:
        """All that concerns the party, for staff to read: without the steps by which a marker got to an entry."""
        shown = []
        for entry, following in zip_longest(self.entries, self.entries[1:]):
            change = entry.change
            if following and _is_step_towards(change, following.change):
                continue
            if change.value != entry.current.value:
                change = replace(change, reason=f"with today's rubric, {entry.current.value or 'no mark'}")
            shown.append(change)
        return shown


def _is_step_towards(change: Change, following: Change) -> bool:
    """The browser saves each rubric item as it is given, and a comment while it is typed."""
    if (change.item, change.by, change.subject) != (following.item, following.by, following.subject):
        return False
    is_comment = change.item == marks.COMMENT or change.item.endswith(marks.comment_on(""))
    return bool(change.ticks and following.ticks) or (is_comment and following.value.startswith(change.value))


def subject_of(party: Party, round: int, most: float = 0, to: str = "") -> Subject:
    """What an entry is for, if it is made now."""
    return Subject(
        people=[replace(member, group="", has_submitted=None) for member in party.members],
        to=to,
        hand_ins=list(dict.fromkeys(one.id for one in party.hand_ins)),
        is_as_uploaded=party.is_as_uploaded,
        round=round,
        work=_work(party, round),
        most=most,
    )


def basis_of(party: Party, round: int) -> str:
    """A short digest of the people and the work, for a sheet's row. A roster that only adds names keeps it."""
    sharing = [] if party.is_as_uploaded else sorted(member.id for member in party.members)
    return digest([sharing, _work(party, round)])[:6]


def _work(party: Party, round: int) -> list[str]:
    return [one.content for one in party.hand_ins if one.round == round]


class Sorter:
    def __init__(self, found: list[Party], everyone: Directory, items: list[Item], rubrics: dict[str, Rubric]) -> None:
        """`items` are the items that affect a grade now."""
        self.rubrics = rubrics
        self._items = {item.name: item for item in items}
        self._everyone = everyone
        self._current_ids: dict[str, str] = {}
        self._by_person: dict[str, list[Party]] = {}
        self._by_hand_in: dict[str, list[Party]] = {}
        for party in found:
            for member in party.members:
                self._by_person.setdefault(member.id, []).append(party)
            for hand_in in party.hand_ins:
                self._by_hand_in.setdefault(hand_in.id, []).append(party)
        self._count = 0
        self._concerning: dict[str, list[Entry]] = {party.id: [] for party in found}
        self._counting_somewhere: set[int] = set()
        self.strays: list[Change] = []  # for students who are on no roster any more, and had handed in nothing

    def add(self, change: Change, subject: Subject) -> list[Party]:
        """Takes the log's next entry, and returns the parties that it concerns."""
        ids = {person.id: self._current_id(person) for person in subject.people}
        current = self.rubrics[change.item].as_it_counts(change) if change.item in self.rubrics else change
        entry = Entry(self._count, change, current, subject, frozenset(ids.values()), ids.get(subject.to, ""))
        self._count += 1
        concerned = {party.id: party for id in entry.people for party in self._by_person.get(id, [])}
        concerned |= {party.id: party for id in subject.hand_ins for party in self._by_hand_in.get(id, [])}
        for party in concerned.values():
            self._concerning[party.id].append(entry)
            if not self._why_not_counting(entry, party):
                self._counting_somewhere.add(entry.position)
        if not concerned and not subject.hand_ins and change.value:
            self.strays.append(change)
        return list(concerned.values())

    def belongings(self, party: Party) -> Belongings:
        found = Belongings()
        for entry in self._concerning[party.id]:
            item = entry.change.item
            if item == marks.MEMBERS:
                found.entries.append(entry)
            elif item == marks.COMMENT:
                self._add_comment(found, entry, party)
            elif not (why := self._why_not_counting(entry, party)):
                found.entries.append(entry)
                found.counting.append(entry)
                found.held = [held for held in found.held if not _is_same_item(held.entry, entry)]
            elif entry.position not in self._counting_somewhere or _shares_hand_in(entry, party):
                found.entries.append(entry)
                found.held = [held for held in found.held if not _supersedes(entry, held.entry)]
                earlier = [one.change.value for one in found.counting if _is_same_item(one, entry)]
                # To clear an item matters only if something would count in its place.
                if item in self._items and (entry.change.value or any(earlier[-1:])):
                    found.held.append(Held(entry, why))
        return found

    def _current_id(self, person: Person) -> str:
        known_as = repr(person)
        if known_as not in self._current_ids:
            same = self._everyone.same_as(person).person
            self._current_ids[known_as] = same.id if same else f"gone: {person.id}"
        return self._current_ids[known_as]

    def _why_not_counting(self, entry: Entry, party: Party) -> str:
        """Why an entry does not count for the party. Empty if it does."""
        subject = entry.subject
        change = entry.change
        if not _has_same_people(entry, party):
            return f"was entered for {' and '.join(map(label, subject.people)) or 'the one who handed it in'}"
        if not change.value or change.item in (marks.COMMENT, marks.DUE):
            return ""
        if not subject.hand_ins and party.hand_ins:
            return "was entered when they had handed in nothing"
        if subject.work and not set(subject.work) & set(_work(party, subject.round)):
            return f"was entered for other work in round {subject.round}"
        item = self._items.get(change.item)
        if item and item.most != subject.most:
            return f"was entered out of {subject.most:g}, which is now {item.most:g}"
        if change.ticks and change.item in self.rubrics:
            return self.rubrics[change.item].misfit(change.ticks)
        return ""

    def _add_comment(self, found: Belongings, entry: Entry, party: Party) -> None:
        """A comment never moves to someone new. If the group changes, it stays with whom it was written to."""
        members = [member.id for member in party.members] or [""]
        is_work_in_class = any(id in self._by_hand_in for id in entry.subject.hand_ins)
        has_left_the_work = is_work_in_class and not _shares_hand_in(entry, party)
        if _has_same_people(entry, party) and not has_left_the_work:
            readers = members
            found.counting.append(entry)
        elif entry.to:
            readers = [id for id in members if id == entry.to]
        elif has_left_the_work:
            readers = []
        elif not entry.people and entry.subject.is_as_uploaded:
            readers = [id for id in members if any(id == one.id for claim in party.claims for one in claim.uploaders)]
        else:
            readers = [id for id in members if id in entry.people]
        found.entries.append(entry)
        found.comments |= dict.fromkeys(readers, entry.change.value)


def _has_same_people(entry: Entry, party: Party) -> bool:
    if entry.people and party.members:
        return entry.people == {member.id for member in party.members}
    # A roster that only tells who uploaded it changes nothing.
    return _shares_hand_in(entry, party) and entry.subject.is_as_uploaded and party.is_as_uploaded


def _shares_hand_in(entry: Entry, party: Party) -> bool:
    return any(one.id in entry.subject.hand_ins for one in party.hand_ins)


def _is_same_item(first: Entry, second: Entry) -> bool:
    return (first.change.item, first.change.round) == (second.change.item, second.change.round)


def _supersedes(later: Entry, earlier: Entry) -> bool:
    covers_people = bool(earlier.people) and later.people >= earlier.people
    covers_hand_ins = bool(set(later.subject.hand_ins) & set(earlier.subject.hand_ins))
    return _is_same_item(later, earlier) and (covers_people or covers_hand_ins)
