"""Entries from Bellmark 0.1.0 name only an id. They are bound, once, to the class as it stood at the upgrade."""

from contextlib import suppress

import msgspec

from graders.config.course_file.policy import Policy
from graders.gradebook import marks
from graders.gradebook.belonging import subject_of
from graders.gradebook.course import course_of
from graders.gradebook.groups import Party, parties
from graders.gradebook.ledger import Folder, Ledger
from graders.gradebook.marks import Change, Subject, read_marks
from graders.gradebook.rosters import Roll
from graders.storage import load, store

_FILE = "store/subjects.json"  # apart from the log, since the version of a sheet depends on the log's entries


def subjects_of(folder: Folder, log: list[Change]) -> list[Subject]:
    """The subject of each entry in the log, in order."""
    file = folder.path / _FILE
    kept = load(file, dict[int, Subject]) if file.exists() else {}
    kept |= _bound(folder, log, kept)
    return [change.subject or kept[position] for position, change in enumerate(log)]


def bind_old_entries(folder: Folder) -> None:
    """Stores a subject for each entry from 0.1.0. Call it before the ledger or results.json changes."""
    marks.note_that_marks_exist(folder)
    file = folder.path / _FILE
    if folder.has_ledger and not file.exists() and (bound := _bound(folder, read_marks(folder), {})):
        store(file, bound, precious=True)


def _bound(folder: Folder, log: list[Change], kept: dict[int, Subject]) -> dict[int, Subject]:
    unbound = {position: one for position, one in enumerate(log) if not one.subject and position not in kept}
    if not unbound:
        return {}
    ledger = folder.ledger()
    found = parties(ledger.hand_ins, Roll(ledger.rosters), [])
    by_id = {member.id: party for party in found for member in party.members}
    by_id |= {one.id: party for party in found for one in party.hand_ins}
    mosts = {item.name: item.most for item in marks.items(ledger, Policy(scale=_last_scale(folder, ledger))).values()}
    return {position: _subject(one, by_id.get(one.id), mosts.get(one.item, 0)) for position, one in unbound.items()}


def _subject(change: Change, party: Party | None, most: float) -> Subject:
    if party is None:
        return Subject(hand_ins=[change.id], is_as_uploaded=True, most=most)
    was_absent = all(one.id != change.id for one in party.hand_ins)
    if was_absent and len(party.members) > 1 and change.item in (marks.FINAL, marks.COMMENT):
        # It was for one student, who has joined a group since.
        party = Party(change.id, "", [member for member in party.members if member.id == change.id])
    seen_in = [one.round for one in party.hand_ins if one.content == change.seen]
    rounds = [change.round, *seen_in, *(one.round for one in party.hand_ins)]
    return subject_of(party, next(filter(None, rounds), 0), most)


def _last_scale(folder: Folder, ledger: Ledger) -> float:
    """The scale in results.json, since the course file may have been edited after the last command."""
    with suppress(OSError, msgspec.DecodeError, LookupError, TypeError):
        results = msgspec.json.decode((folder.path / "results.json").read_bytes())
        return float(results["submissions"][0]["grade"]["scale"])
    return course_of(folder, ledger).policy(ledger.checks).scale
