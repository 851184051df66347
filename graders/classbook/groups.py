"""Works out who shares a grade: matches hand-ins to the roster, and joins rounds and groups."""

import re
from collections import Counter
from dataclasses import dataclass, field

from graders.classbook.ledger import HandIn
from graders.classbook.people import Directory
from graders.errors import UserError
from graders.intake.roster import Person
from graders.text.values import bare, key, quoted
from reports.model import Flag, Member


@dataclass
class Party:
    """A student or a group: those who get one grade."""

    id: str
    name: str
    members: list[Person]
    hand_ins: list[HandIn] = field(default_factory=list)  # oldest round first; none if they are absent
    flags: list[Flag] = field(default_factory=list)

    @property
    def aliases(self) -> list[str]:
        """The ids under which marks may have been entered, before a roster or a later round joined them."""
        return list(dict.fromkeys([*(one.id for one in self.hand_ins), *(member.id for member in self.members)]))


def parties(hand_ins: list[HandIn], roster: list[Person]) -> list[Party]:
    hand_ins = sorted(hand_ins, key=lambda one: (one.round, one.id))
    directory, groups = Directory(roster), dict[str, list[Person]]()
    for person in roster:
        groups.setdefault(bare(person.group), []).append(person)
    groups.pop("", None)
    owned, doubts = [], {}
    for one in hand_ins:
        owners, doubts[one.id, one.round] = _with_declared(one, _owners(one, directory, groups), directory, groups)
        owned.append((one, owners))

    by_group: dict[str, list[HandIn]] = {}
    for one, owners in owned:
        for group in {bare(owner.group) for owner in owners} & groups.keys():
            by_group.setdefault(group, []).append(one)
    joined: dict[tuple[str, ...], Party] = {}
    for one, owners in owned:
        theirs = {bare(owner.group) for owner in owners}
        group = min(theirs) if len(theirs) == 1 and not one.origin.members else ""
        is_shared = bool(group) and _agree(by_group[group])
        members = groups[group] if is_shared else owners
        name = members[0].group if is_shared else ", ".join(filter(None, (m.name for m in members))) or one.origin.name
        label = tuple(sorted(member.id for member in members)) or ("", one.id)
        party = joined.setdefault(label, Party(one.id, name, members))
        party.hand_ins.append(one)
        if group and not is_shared and not party.flags:
            evidence = f"Members of {owners[0].group} handed in different work, so each is graded alone."
            party.flags.append(Flag("group-differs", evidence))

    found = [part for party in joined.values() for part in _split_if_at_odds(party)]
    appearances = Counter(member.id for party in found for member in party.members)
    listed = {person.id for person in roster}
    for party in found:
        party.flags += dict.fromkeys(flag for one in party.hand_ins for flag in doubts[one.id, one.round])
        if twice := [member.name or member.id for member in party.members if appearances[member.id] > 1]:
            evidence = f"{', '.join(twice)} has another hand-in too. `grade --drop ID` sets one aside."
            party.flags.append(Flag("two-hand-ins", evidence))
        if roster and not (party.members and all(member.id in listed for member in party.members)):
            party.flags.append(Flag("not-on-roster", "Not everyone behind it could be found on the roster."))
    found += [Party(person.id, person.name, [person]) for person in roster if not appearances[person.id]]
    return sorted(found, key=lambda party: party.id)


def _owners(hand_in: HandIn, directory: Directory, groups: dict[str, list[Person]]) -> list[Person]:
    origin = hand_in.origin
    if origin.members:
        return [_person(member, directory) for member in origin.members]
    if origin.platform == "canvas":
        person = directory.by_id(origin.key)
        return [person] if person else groups.get(bare(origin.name), [])
    if origin.platform == "moodle":
        # A team's id may equal some participant's, so the name has to agree as well.
        person = directory.by_id(origin.key)
        fits = person and (not person.name or _words(person.name) & _words(origin.name))
        return groups.get(bare(origin.name)) or ([person] if person and fits else [])
    person = directory.by_id(origin.key) or directory.by_anything(origin.key)
    return [person] if person else groups.get(bare(origin.key), [])


def _person(member: Member, directory: Directory) -> Person:
    listed = directory.by_anything(member.id, member.email)
    return listed or Person(member.id, member.name, member.email, ids=[key(member.id)])


def _with_declared(
    hand_in: HandIn, owners: list[Person], directory: Directory, groups: dict[str, list[Person]]
) -> tuple[list[Person], list[Flag]]:
    """Adds the members that a hand-in names. What students typed never overrules the platform or the roster."""
    declared = {person.id: person for person in (_person(member, directory) for member in hand_in.origin.declared)}
    if not declared:
        return owners, []
    known = {person.id: person for owner in owners for person in groups.get(bare(owner.group), [owner])}
    names = f"It names {', '.join(f'{person.id} {person.name}'.strip() for person in declared.values())} as members"
    if hand_in.origin.members or any(owner.group for owner in owners):
        evidence = f"{names}. The group on the platform or the roster is another, and that one counts."
        return owners, [Flag("members-differ", evidence)] * (declared.keys() != known.keys())
    if owners and any(person.group for person in declared.values()):
        return owners, [Flag("members-differ", f"{names}, but the roster has one of them in another group.")]
    evidence = f"{names}, but not the student who handed it in. All of them get its grade."
    return list((declared | known).values()), [Flag("members-differ", evidence)] * bool(known.keys() - declared.keys())


def _words(name: str) -> set[str]:
    return {bare(name), *map(bare, re.findall(r"[^\W\d_]{2,}", name))}


def _agree(hand_ins: list[HandIn]) -> bool:
    """Whether there is one version of the work in each round."""
    return len({(one.round, one.work) for one in hand_ins}) == len({one.round for one in hand_ins})


def _split_if_at_odds(party: Party) -> list[Party]:
    if _agree(party.hand_ins):
        return [party]
    ids = dict.fromkeys(one.id for one in party.hand_ins)
    return [Party(id, party.name, party.members, [one for one in party.hand_ins if one.id == id]) for id in ids]


class Finder:
    """Finds a party by its id, or by a member's id, email or name."""

    def __init__(self, everyone: list[Party]) -> None:
        self._indexes: list[dict[str, dict[int, Party]]] = [{} for _ in range(5)]
        for party in everyone:
            origins, members = [one.origin for one in party.hand_ins], party.members
            labels = (
                [party.id],
                [*map(key, party.aliases), *(id for member in members for id in member.ids)],
                [key(origin.key) for origin in origins],
                [other for member in members for other in (*member.others, key(member.email))],
                [*map(bare, [party.name, *(one.name for one in members), *(one.name for one in origins)])],
            )
            for index, texts in zip(self._indexes, labels, strict=True):
                for text in filter(None, texts):
                    index.setdefault(text, {})[id(party)] = party

    def find(self, text: str) -> Party:
        for index, form in zip(self._indexes, (text, *[key(text)] * 3, bare(text)), strict=True):
            found = list(index.get(form, {}).values())
            if len(found) == 1:
                return found[0]
            if found:
                raise UserError(f"{quoted(text)} fits {', '.join(party.id for party in found)}. Use one of those.")
        raise UserError(f"{quoted(text)} has no hand-in and is on no roster.")
