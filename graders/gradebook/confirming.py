"""What staff confirm when a grade waits: who made a hand-in, and whether earlier entries still hold."""

import re

from msgspec.structs import replace

from graders.errors import UserError, unknown
from graders.gradebook import marks
from graders.gradebook.belonging import Held, subject_of
from graders.gradebook.grades import Classbook, Record
from graders.gradebook.marks import Change, Subject
from graders.gradebook.people import distinct, label
from graders.intake.roster import Person
from graders.text.untrusted import plain
from graders.text.values import key, quoted
from reports.model import Member

ALL = "all"
KEEP = "keep"
DISCARD = "discard"


def confirm_members(
    book: Classbook, student: str | None, text: str, signature: tuple[str, str], round: int | None = None
) -> list[Change]:
    """`text` is a list of students, ALL, or marks.CLEAR. Without a student, ALL is for every likely group."""
    text = text.strip()
    if student:
        return [_members_entry(book, book.find(student), text, signature, round)]
    if text != ALL:
        raise UserError(f"Name the hand-in, as in `mark DIR ID --members 1001,1002`, or give --members {ALL}.")
    entries = []
    for record in book.records:
        party = record.party
        is_asked = any(claim.doubts and round in (None, claim.hand_in.round) for claim in party.claims)
        if is_asked and all(doubt.is_likely for doubt in party.doubts):
            entries.append(_members_entry(book, record, text, signature, round))
    return entries


def _members_entry(book: Classbook, record: Record, text: str, signature: tuple[str, str], round: int | None) -> Change:
    party = record.party
    claims = [claim for claim in party.claims if round in (None, claim.hand_in.round)]
    if not claims:
        raise UserError(f"{party.id} has no such hand-in. Name the hand-in whose members these are.")
    if text == marks.CLEAR:
        people = []
    elif text == ALL:
        if unclear := [doubt for doubt in party.doubts if not doubt.is_likely]:
            raise UserError(f"{unclear[0].evidence} So list the members, as in --members 1001,1002.")
        people = distinct(party.members + [person for doubt in party.doubts for person in doubt.people])
    else:
        people = distinct(_person(book, part.strip()) for part in re.split("[,;]", text) if part.strip())
        # Someone who is left out keeps the copy that they handed in themselves.
        claims = [claim for claim in claims if any(one in people for one in claim.uploaders)] or claims
    if not people and text != marks.CLEAR:
        raise UserError("That leaves the hand-in with no member. List them, as in --members 1001,1002.")
    subject = Subject(
        people=people,
        hand_ins=list(dict.fromkeys(claim.hand_in.id for claim in claims)),
        declared=[key(member.id) for claim in claims for member in claim.hand_in.origin.declared],
    )
    value = "; ".join(map(label, people))
    return Change(party.id, marks.MEMBERS, value, *signature, round=round or 0, subject=subject)


def record_after(book: Classbook, word: Change) -> Record:
    """The record of the hand-in that a MEMBERS entry is about."""
    assert word.subject
    ids = word.subject.hand_ins
    return next(
        record
        for record in book.records
        if any(one.id in ids and word.round in (0, one.round) for one in record.party.hand_ins)
    )


def _person(book: Classbook, text: str) -> Person:
    everyone = book.everyone
    found = everyone.with_id(text) or everyone.called(text)
    if not found and text in everyone.people:
        return everyone.people[text]
    if len(found) > 1:
        raise UserError(f"{quoted(text)} fits {' and '.join(map(label, found))}. Use an email or a name.")
    if found:
        return found[0]
    if book.ledger.rosters:
        raise UserError(f"{quoted(text)} is on no roster. Put commas between the members, and none within a name.")
    unlisted = everyone.identify(Member(plain(text, 200))).person
    assert unlisted
    return unlisted


def settle_earlier(book: Classbook, student: str | None, choice: str, signature: tuple[str, str]) -> list[Change]:
    """Enters each held entry again for the party as it is now, or clears it. Without a student, for the whole class."""
    if choice not in (KEEP, DISCARD):
        raise unknown("choice for --earlier called", plain(choice, 60), (KEEP, DISCARD))
    changes = []
    for record in [book.find(student)] if student else book.records:
        by_item: dict[tuple[str, int], list[Held]] = {}
        for held in record.belongings.held:
            by_item.setdefault((held.entry.change.item, held.entry.change.round), []).append(held)
        for (name, round), entries in by_item.items():
            if choice == DISCARD:
                subject = subject_of(record.party, round)
                changes.append(Change(record.party.id, name, "", *signature, round=round, subject=subject))
            else:
                changes.append(_kept(book, record, entries, signature, is_named=bool(student)))
    return changes


def _kept(
    book: Classbook, record: Record, entries: list[Held], signature: tuple[str, str], *, is_named: bool
) -> Change:
    party = record.party
    last = entries[-1].entry
    change = last.current
    item = next(item for item in book.items if item.name == change.item)
    values = {held.entry.current.value for held in entries}
    if len(values) > 1:
        raise UserError(f"{party.id} has had several values for {item.name}. Enter the right one first.")
    if change.value and last.subject.most != item.most:
        raise UserError(
            f"{party.id}: {item.name} = {change.value} was out of {last.subject.most:g}, which is now {item.most:g}. "
            "Enter it again first."
        )
    if change.value and item.name == marks.FINAL and not is_named:
        raise UserError(f"{party.id} has had a final grade set by hand. Settle that first, naming the student.")
    round = change.round or (record.counted.hand_in.round if record.counted else 0)
    work = next((one.hand_in for one in record.attempts if one.hand_in.round == round), None)
    has_lost_its_work = work is None and item.name not in (marks.FINAL, marks.DUE)
    # Where its rubric items no longer add up, the points are kept without them.
    keeps_ticks = change.ticks and not has_lost_its_work and not book.rubrics[item.name].misfit(change.ticks)
    return replace(
        change,
        id=party.id,
        value="" if has_lost_its_work else change.value,
        by=signature[0],
        at=signature[1],
        seen=work.content if work and change.seen else "",
        subject=subject_of(party, round, item.most),
        ticks=change.ticks if keeps_ticks else None,
    )
