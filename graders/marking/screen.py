"""What the screen shows, as data for its script. With names hidden, none is sent to the browser."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from graders.gradebook import marks
from graders.gradebook.grades import Classbook, Record
from graders.gradebook.marks import Item, in_force
from graders.gradebook.pages import notices
from graders.gradebook.people import label
from graders.marking import entries
from graders.marking.anonymity import Cover, title_of
from graders.marking.documents import documents_of
from graders.marking.hand_ins import files_to_choose_from
from graders.marking.live_class import key_of, require_record
from graders.marking.places import Place, in_order, is_same_answer, needs_marking, questions_of, waits_for_staff
from reports.model import Flag

Data = dict[str, Any]

_FLAGS_ABOUT_FILES = ("ambiguous-file", "renamed-file", "not-loaded")


def screen(book: Classbook, place: Place, others: list[Place], address_of: Callable[[str], str]) -> Data:
    """`address_of` adds to a document's path what it takes to open it."""
    record = require_record(book, place.student)
    cover = Cover(book, record.party, place.is_hidden)
    handed_in = [one for one in in_order(book, place.is_hidden) if one.counted]
    folder = f"/documents/{'hidden' if place.is_hidden else 'named'}/{place.student}"
    return {
        "place": place,
        "basis": entries.basis(book, record),
        "student": _student(record, place.is_hidden),
        "position": next((number for number, one in enumerate(handed_in, 1) if one is record), None),
        "handed_in": len(handed_in),
        "waiting": sum(waits_for_staff(one) for one in book.records),
        "also_here": sorted({other.marker or "Someone" for other in others if is_same_answer(place, other)}),
        "questions": [_progress(record, id, handed_in) for id in questions_of(book)],
        "question": _question(book, record, place.question) if place.question else None,
        "grade": record.grade,
        "checks": _checks(record),
        "fields": {item.name: _field(record, item) for item in book.items_in_use},
        "times": _times(book, record),
        "flags": [{"id": one.id, "evidence": "" if place.is_hidden else one.evidence} for one in _flags(record)],
        "choices": _choices(book, record, cover),
        "history": _history(record, cover),
        "documents": [
            {"title": one.title, "kind": one.kind, "address": address_of(f"{folder}/{one.name}")}
            for one in documents_of(record, place.is_hidden)
        ],
    }


def class_list(book: Classbook, is_hidden: bool) -> Data:
    students = [
        {
            **_student(record, is_hidden),
            "grade": None if record.grade.waiting else record.grade.value,
            "is_blocked": waits_for_staff(record),
            "needs": record.grade.waiting,
            "flags": list(dict.fromkeys(flag.id for flag in _flags(record))),
        }
        for record in in_order(book, is_hidden)
    ]
    return {"students": students, "notices": notices(book)}


def _flags(record: Record) -> list[Flag]:
    return record.result.flag_evidence if record.result else record.party.flags


def _student(record: Record, is_hidden: bool) -> Data:
    party = record.party
    members = [] if is_hidden else party.members
    return {
        "key": key_of(party.id),
        "title": title_of(party, is_hidden),
        "id": "" if is_hidden else party.id,
        "members": [{"id": one.id, "label": label(one), "email": one.email} for one in members],
        "has_work": record.counted is not None,
    }


def _progress(record: Record, question: str, handed_in: list[Record]) -> Data:
    answer = next((one for one in record.grade.written if one.id == question), None)
    return {
        "id": question,
        "points": answer.points if answer else None,
        "marked": sum(not needs_marking(one, question) for one in handed_in),
    }


def _question(book: Classbook, record: Record, id: str) -> Data:
    rubric = book.rubrics[id]
    uses = Counter(item for one in book.records if (theirs := one.ticks_for(id)) for item in theirs.items)
    mark = record.entered.get(id)
    ticks = record.ticks_for(id)
    return {
        "id": id,
        "text": rubric.question.text,
        "most": rubric.question.points,
        "model_answer": book.ledger.answers.get(id, ""),
        "start": rubric.start,
        "items": [
            {
                "id": item.id,
                "points": item.points,
                "text": item.text,
                "uses": uses[item.id],
                "version": entries.item_version(item),
            }
            for item in rubric.items.values()
        ],
        "comments": rubric.comments,
        "ticks": [item.id for item in rubric.ticked(ticks)] if ticks else None,
        "adjustment": ticks.adjustment if ticks else 0,
        "is_for_other_round": bool(mark and record.counted and mark.seen != record.counted.hand_in.content),
    }


def _field(record: Record, item: Item) -> Data:
    change = record.entered.get(item.name)
    if item.kind == "time" and record.attempts:
        change = in_force(record.history, record.attempts[-1].hand_in.round).get(item.name)
    value = change.value if change else ""
    last = entries.last_entry(record, item.name)
    return {
        "text": record.grade.comment if item.name == marks.COMMENT else value,
        "reason": change.reason if change else "",
        "version": entries.entry_version(record, item.name),
        "by": last.change.by if last else "",
    }


def _checks(record: Record) -> list[Data]:
    return [
        {
            "id": check.id,
            "status": check.status,
            "points": check.points,
            "most": check.max_points,
            "mistakes": [finding.name for finding in check.findings if finding.name],
        }
        for check in (record.result.checks if record.result else [])
    ]


def _times(book: Classbook, record: Record) -> Data:
    """The platform's time and the course's deadline, which count where the staff have entered none."""
    latest = record.attempts[-1].hand_in if record.attempts else None
    round = latest.round if latest else 1
    submitted = latest.origin.submitted if latest else None
    due = book.policy.due[round - 1 : round]
    return {
        "submitted": submitted.isoformat(" ", "minutes") if submitted else "",
        "due": due[0].isoformat(" ", "minutes") if due else "",
    }


def _choices(book: Classbook, record: Record, cover: Cover) -> Data:
    """What the marker can settle. Files and people cannot be chosen without their names."""
    party = record.party
    file_flag = next((flag.id for flag in _flags(record) if flag.id in _FLAGS_ABOUT_FILES), None)
    can_choose_file = file_flag and not cover.is_hidden
    files = files_to_choose_from(record.counted.hand_in) if record.counted and can_choose_file else []
    if len(files) == 1 and files[0].rpartition("/")[2] in book.ledger.files:
        files = []  # it is the one that was graded
    in_doubt = [] if cover.is_hidden else [person for doubt in party.doubts for person in doubt.people]
    held = [one.entry.current for one in record.belongings.held]
    last_word = entries.last_entry(record, marks.MEMBERS)
    return {
        "file_flag": file_flag,
        "files": files,
        "in_doubt": list(dict.fromkeys(map(label, in_doubt))),
        "are_members_confirmed": bool(last_word and last_word.change.value),
        "held": [{"item": change.item, "value": cover(change.value)} for change in held],
    }


def _history(record: Record, cover: Cover) -> list[Data]:
    shown = [one for one in reversed(record.shown_entries) if not (cover.is_hidden and one.item == marks.MEMBERS)]
    return [
        {"item": one.item, "value": cover(one.value), "reason": cover(one.reason), "by": one.by, "at": one.at[:16]}
        for one in shown
    ]
