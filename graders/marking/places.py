"""Where each marker is in the class, and where a key takes them."""

import time
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from graders.gradebook.grades import NOTHING_HANDED_IN, Classbook, Record
from graders.marking.live_class import key_of

Move = Literal["stay", "next", "previous", "unmarked"]

_PRESENT_SECONDS = 12  # an open screen asks for news several times in this long


class Place(Struct):
    """What one browser window shows."""

    student: str = ""  # a party's key
    question: str = ""
    is_hidden: bool = False
    is_by_student: bool = False
    marker: str = ""  # their name for the log
    window: str = ""


class Presence:
    """Who has which answer open, among the markers on this server."""

    def __init__(self) -> None:
        self._seen: dict[str, tuple[Place, float]] = {}

    def note(self, place: Place) -> None:
        now = time.monotonic()
        self._seen = {window: seen for window, seen in self._seen.items() if now - seen[1] < _PRESENT_SECONDS}
        self._seen[place.window] = (place, now)

    def others(self, place: Place) -> list[Place]:
        self.note(place)
        return [other for other, _ in self._seen.values() if other.window != place.window]


def questions_of(book: Classbook) -> list[str]:
    return [item.name for item in book.items_in_use if item.kind == "points"]


def in_order(book: Classbook, is_hidden: bool) -> list[Record]:
    """The alphabet would give hidden names away."""
    return sorted(book.records, key=lambda record: key_of(record.party.id)) if is_hidden else book.records


def waits_for_staff(record: Record) -> bool:
    return bool(record.grade.waiting) and record.grade.waiting != [NOTHING_HANDED_IN]


def needs_marking(record: Record, question: str) -> bool:
    """In a lab without questions, `question` is empty, and a grade that waits is what needs a marker."""
    if record.counted is None:
        return False
    if not question or record.grade.set_by_staff:
        return bool(record.grade.waiting)
    is_held = any(held.entry.change.item == question for held in record.belongings.held)
    return is_held or any(answer.id == question and answer.points is None for answer in record.grade.written)


def moved(book: Classbook, place: Place, move: Move, others: list[Place]) -> tuple[Place, str]:
    """The new place, with a remark if it is not the one that the marker would expect."""
    questions = questions_of(book) or [""]
    if place.question not in questions:
        place = replace(place, question=questions[0])
    records = [one for one in in_order(book, place.is_hidden) if one.counted or key_of(one.party.id) == place.student]
    keys = [key_of(record.party.id) for record in records]
    if place.student not in keys:
        remark = "That hand-in is no longer in the class, or has joined another." if place.student else ""
        first = _first_unmarked(_answers(records, questions, place), place, others)
        return first or replace(place, student=keys[0]), remark
    position = keys.index(place.student)
    if move == "stay":
        return place, ""
    if move != "unmarked":
        position += 1 if move == "next" else -1
        if not 0 <= position < len(keys):
            return place, f"This is the {'last' if move == 'next' else 'first'} student."
        return replace(place, student=keys[position]), ""
    found = _first_unmarked(_answers_after(records, position, questions, place), place, others)
    if found is None:
        if needs_marking(records[position], place.question):
            return place, "This is the last one to mark."
        if any(map(waits_for_staff, book.records)):
            return place, "Everything is marked. Some grades wait for something else: press L to see what."
        return place, "Everything is marked."
    is_new_question = found.question != place.question and not place.is_by_student
    return found, f"On to the question “{found.question}”." if is_new_question else ""


def _answers(records: list[Record], questions: list[str], place: Place) -> Iterator[tuple[Record, str]]:
    if place.is_by_student:
        return ((record, question) for record in records for question in questions)
    start = questions.index(place.question)
    return ((record, question) for question in questions[start:] + questions[:start] for record in records)


def _answers_after(
    records: list[Record], position: int, questions: list[str], place: Place
) -> Iterator[tuple[Record, str]]:
    """Once round the class, without the answer that is open."""
    current = records[position]
    if place.is_by_student:
        yield from ((current, question) for question in questions[questions.index(place.question) + 1 :])
    for record, question in _answers(records[position + 1 :] + records[: position + 1], questions, place):
        if record is not current or question != place.question:
            yield record, question


def _first_unmarked(answers: Iterator[tuple[Record, str]], place: Place, others: list[Place]) -> Place | None:
    """An answer that another marker has open comes last."""
    taken = None
    for record, question in answers:
        if needs_marking(record, question):
            found = replace(place, student=key_of(record.party.id), question=question)
            if not any(is_same_answer(found, other) for other in others):
                return found
            taken = taken or found
    return taken


def is_same_answer(first: Place, second: Place) -> bool:
    is_whole_student = first.is_by_student or second.is_by_student
    return first.student == second.student and (is_whole_student or first.question == second.question)
