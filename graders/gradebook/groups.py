"""Works out who shares a grade: joins the hand-ins that have the same members, in any round."""

from collections import Counter
from dataclasses import dataclass, field

from graders.errors import UserError
from graders.gradebook import names
from graders.gradebook.claims import Claim, Doubt, claims, has_one_version
from graders.gradebook.ledger import HandIn
from graders.gradebook.marks import Change
from graders.gradebook.people import Directory, distinct, ids_of
from graders.gradebook.rosters import Roll
from graders.intake.roster import Person
from graders.text.values import key, quoted
from reports.model import Flag

UNCONFIRMED = "members-unconfirmed"
TWO_HAND_INS = "two-hand-ins"


@dataclass
class Party:
    """A student or a group: those who get one grade."""

    id: str
    name: str
    members: list[Person]  # without anyone who is in doubt
    claims: list[Claim] = field(default_factory=list)  # oldest round first; none if they are absent
    flags: list[Flag] = field(default_factory=list)

    @property
    def hand_ins(self) -> list[HandIn]:
        return [claim.hand_in for claim in self.claims]

    @property
    def doubts(self) -> list[Doubt]:
        return [doubt for claim in self.claims for doubt in claim.doubts]

    @property
    def is_as_uploaded(self) -> bool:
        """Whether every member is an uploader, so that no roster or list of members added anyone."""
        return all(member in claim.uploaders for claim in self.claims for member in self.members)

    def has_flag(self, id: str) -> bool:
        return any(flag.id == id for flag in self.flags)


def parties(hand_ins: list[HandIn], roll: Roll, log: list[Change]) -> list[Party]:
    joined: dict[tuple[str, ...], Party] = {}
    for claim in claims(hand_ins, roll, log):
        members = tuple(sorted(claim.ids)) or ("", claim.hand_in.id)
        joined.setdefault(members, Party(claim.hand_in.id, _name(claim), claim.members)).claims.append(claim)
    found = [part for party in joined.values() for part in _split_if_work_differs(party)]
    appearances = Counter(member.id for party in found for member in party.members)
    listed = roll.directory.people
    found += [Party(person.id, person.name, [person]) for person in listed.values() if not appearances[person.id]]
    _keep_ids_apart(found)

    for party in found:
        party.flags += [flag for claim in party.claims for flag in claim.flags]
        if twice := [member.name or member.id for member in party.members if appearances[member.id] > 1]:
            evidence = f"{', '.join(twice)} has another hand-in too. `grade --drop ID` sets one aside."
            party.flags.append(Flag(TWO_HAND_INS, evidence))
        is_unknown = not party.members and not party.doubts
        if listed and (is_unknown or any(member.id not in listed for member in party.members)):
            party.flags.append(Flag("not-on-roster", "Not everyone behind it could be found on the roster."))
    _flag_doubts(found)
    for party in found:
        party.flags = list(dict.fromkeys(party.flags))
    return sorted(found, key=lambda party: party.id)


def _name(claim: Claim) -> str:
    return claim.group or ", ".join(member.name for member in claim.members if member.name) or claim.hand_in.origin.name


def _split_if_work_differs(party: Party) -> list[Party]:
    if has_one_version(party.hand_ins):
        return [party]
    ids = dict.fromkeys(one.id for one in party.hand_ins)
    return [Party(id, party.name, party.members, [one for one in party.claims if one.hand_in.id == id]) for id in ids]


def _keep_ids_apart(found: list[Party]) -> None:
    """Adds a suffix to a party's id if it is also the id of another party, or of a student outside it."""
    directory = Directory(member for party in found for member in party.members)
    taken: set[str] = set()
    for party in found:
        if any(person not in party.members for person in directory.with_id(party.id)):
            party.id += f" ({party.name or ('hand-in' if party.claims else 'absent')})"
        while party.id in taken:
            party.id += f" (round {party.hand_ins[0].round})" if party.claims else " (absent)"
        taken.add(party.id)


def _flag_doubts(found: list[Party]) -> None:
    by_member: dict[str, list[Party]] = {}
    for party in found:
        for member in party.members:
            by_member.setdefault(member.id, []).append(party)
    for party in found:
        for claim in party.claims:
            about = f"Round {claim.hand_in.round}: " if claim.hand_in.round > 1 else ""
            party.flags += [Flag(UNCONFIRMED, about + doubt.evidence) for doubt in claim.doubts]
            for doubt in claim.doubts + claim.left_out:
                for other in (one for person in doubt.people for one in by_member.get(person.id, [])):
                    if other is not party and (doubt.is_rivalry or not other.claims):
                        other.flags.append(Flag(UNCONFIRMED, f"May be a member of {party.id}. {doubt.evidence}"))


class Finder:
    """Finds a party by its id, or by a member's id, email or name."""

    def __init__(self, everyone: list[Party]) -> None:
        self._indexes: list[dict[str, dict[str, Party]]] = [{} for _ in range(5)]
        for party in everyone:
            origins = [one.origin for one in party.hand_ins]
            titles = [party.name, *(origin.name for origin in origins)]
            ids = [id for member in party.members for _, id in ids_of(member)]
            labels = (
                [party.id],
                [*ids, *(key(one.id) for one in party.hand_ins), *(key(one.id) for one in party.members)],
                [key(origin.key) for origin in origins],
                [*map(names.group_key, titles)],
                [*map(names.spelling, titles), *(one for who in party.members for one in names.spellings(who.name))],
            )
            for index, texts in zip(self._indexes, labels, strict=True):
                for text in filter(None, texts):
                    index.setdefault(text, {})[party.id] = party

    def find(self, text: str) -> Party:
        forms = (text, key(text), key(text), names.group_key(text), names.spelling(text))
        for index, form in zip(self._indexes, forms, strict=True):
            found = list(index.get(form, {}).values())
            if len(found) == 1:
                return found[0]
            if found:
                raise UserError(f"{quoted(text)} fits {', '.join(party.id for party in found)}. Use one of those.")
        raise UserError(f"{quoted(text)} has no hand-in and is on no roster.")


def everyone_in(found: list[Party]) -> Directory:
    """The members of all the parties, including those whom no roster lists."""
    return Directory(distinct(member for party in found for member in party.members))
