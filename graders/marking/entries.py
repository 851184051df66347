"""Turns what a marker does on the screen into entries for the log, under the rules of `mark`.

Each request says which state the marker had before them. If someone else has changed that since, it is a conflict.
"""

import secrets
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from graders.config.settings import RubricItem
from graders.errors import UserError, unknown
from graders.gradebook import marks
from graders.gradebook.belonging import Entry, basis_of
from graders.gradebook.confirming import confirm_members, settle_earlier
from graders.gradebook.enter_marks import Entering
from graders.gradebook.grades import Classbook, Record
from graders.gradebook.marks import Change, Edit, Item, Subject, Ticks
from graders.gradebook.rubrics import Rubric, rubrics_of
from graders.marking.live_class import require_record
from graders.marking.places import Place
from graders.storage import digest
from graders.text.untrusted import plain
from graders.text.values import number

_LONGEST_ITEM = 1000
_MOST_ITEMS = 100  # and as many reusable comments, for each question


@dataclass
class Conflict(Exception):
    """`version` lets the marker overrule the other entry. Without one, they have to look at the work again."""

    message: str
    theirs: str = ""
    version: str | None = None


class AboutStudent(Struct, kw_only=True):
    place: Place
    basis: str  # what `basis` gave for the screen


class Value(AboutStudent, kw_only=True):
    """A mark, a comment, an override or a time. Without text or ticks, it is cleared."""

    item: str
    version: str
    text: str = ""
    reason: str = ""
    ticks: list[str] | None = None
    adjustment: Annotated[float, Meta(ge=-1e6, le=1e6)] = 0


class Answer(AboutStudent, kw_only=True):
    """What the staff say to a flag."""

    text: str


class ItemEdit(Struct):
    place: Place
    id: str = ""  # empty for a new item
    version: str = ""
    points: str = ""
    text: str = ""
    is_removal: bool = False


class CommentEdit(Struct):
    place: Place
    text: str
    is_removal: bool = False


def basis(book: Classbook, record: Record) -> str:
    """Changes with the people, the work, the round that counts, and what anything is out of."""
    round = record.counted.hand_in.round if record.counted else 0
    rounds = [attempt.hand_in.round for attempt in record.attempts]
    return digest([[basis_of(record.party, one) for one in rounds], round, [item.most for item in book.items]])[:12]


def last_entry(record: Record, item: str) -> Entry | None:
    return next((entry for entry in reversed(record.belongings.entries) if entry.change.item == item), None)


def entry_version(record: Record, item: str) -> str:
    last = last_entry(record, item)
    return str(last.position) if last else ""


def item_version(item: RubricItem | None) -> str:
    return digest(item)[:12]


def record_as_seen(book: Classbook, request: AboutStudent) -> Record:
    record = require_record(book, request.place.student)
    if basis(book, record) != request.basis:
        raise Conflict("The work, the group or the points have changed since you opened this. Look at it again.")
    return record


def value_entries(book: Classbook, request: Value) -> list[Change]:
    record = record_as_seen(book, request)
    items = {item.name: item for item in book.items_in_use}
    if request.item not in items:
        raise unknown("item", plain(request.item, 60), items)
    item = items[request.item]
    value = item.value_of(request.text.strip() or marks.CLEAR, book.policy)
    ticks = None
    if request.ticks is not None:
        rubric = _rubric(book, item.name)
        if any(id not in rubric.items for id in request.ticks):
            raise Conflict("Someone has removed an item from the rubric. Look at it again.")
        ticks = Ticks(sorted(set(request.ticks)), request.adjustment, rubric.counts_down)
        ticks = rubric.adjusted(ticks, float(value)) if value else ticks
        value = marks.spelt(rubric.points(ticks))
    entering = Entering(book, _signature(request.place))
    entering.add(record, item, value, request.reason, ticks=ticks)
    last = last_entry(record, item.name)
    if last is None or entry_version(record, item.name) == request.version:
        return entering.changes
    mine = entering.changes[0]
    theirs = last.current
    if (mine.value, mine.ticks, mine.reason) == (theirs.value, theirs.ticks, theirs.reason):
        return []  # both agree, or this is a second try after a lost reply
    message = f"{theirs.by} changed this at {theirs.at[:16]}, while you had it open."
    raise Conflict(message, _described(book, item, theirs), str(last.position))


def _described(book: Classbook, item: Item, change: Change) -> str:
    ticked = book.rubrics[item.name].ticked(change.ticks) if change.ticks else []
    return "\n".join(filter(None, [change.value, change.reason, *(f"✓ {one.text}" for one in ticked)]))


def members_entries(book: Classbook, request: Answer) -> list[Change]:
    return confirm_members(book, record_as_seen(book, request).party.id, request.text, _signature(request.place))


def earlier_entries(book: Classbook, request: Answer) -> list[Change]:
    return settle_earlier(book, record_as_seen(book, request).party.id, request.text, _signature(request.place))


def item_entries(book: Classbook, request: ItemEdit) -> list[Change]:
    rubric = _rubric(book, request.place.question)
    old = rubric.items.get(request.id)
    if request.id and old is None:
        raise Conflict("Someone has removed this item from the rubric.")
    item = old if old and request.is_removal else _typed_item(rubric, request)
    if not request.is_removal and any(replace(one, id=item.id) == item for one in rubric.items.values()):
        if old in (None, item):
            return []  # it is there already
        raise UserError("The rubric has such an item already.")
    if old and item_version(old) != request.version:
        message = "Someone changed this item while you had it open."
        raise Conflict(message, f"{old.points:+g} {old.text}", item_version(old))
    if old is None and len(rubric.items) >= _MOST_ITEMS:
        raise UserError(f"A rubric can have {_MOST_ITEMS} items at most.")
    edit = Edit(rubric.question.id, item, rubric.as_given(item.id), is_removal=request.is_removal)
    change = _edit_entry(edit, request.place)
    _require_same_start(book, rubric, change)
    return [change]


def _typed_item(rubric: Rubric, request: ItemEdit) -> RubricItem:
    text = " ".join(request.text.split())
    if not 0 < len(text) <= _LONGEST_ITEM:
        raise UserError(f"An item needs a text, of {_LONGEST_ITEM:,} characters at most.")
    typed = request.points.strip()
    is_deduction = typed.startswith(("-", "−", "–"))
    size = number(typed[1:] if is_deduction else typed, rubric.question.points)
    points = -size if is_deduction and size else size
    return RubricItem(request.id or secrets.token_hex(4), points, plain(text, _LONGEST_ITEM))


def _require_same_start(book: Classbook, rubric: Rubric, change: Change) -> None:
    """To turn a rubric round would move the marks of students who do not even have the item."""
    id = rubric.question.id
    if rubrics_of([rubric.question], [*book.log, change])[id].counts_down == rubric.counts_down:
        return
    if any(record.ticks_for(id) for record in book.records):
        start = "full marks" if rubric.counts_down else "0"
        raise UserError(f"Answers are marked from {start} with this rubric, and that change would turn it round.")


def comment_entries(book: Classbook, request: CommentEdit) -> list[Change]:
    rubric = _rubric(book, request.place.question)
    text = request.text if request.is_removal else Item("", "text").value_of(request.text, book.policy)
    if not text or (text in rubric.comments) != request.is_removal:
        return []
    if not request.is_removal and len(rubric.comments) >= _MOST_ITEMS:
        raise UserError(f"A question can have {_MOST_ITEMS} reusable comments at most.")
    return [_edit_entry(Edit(rubric.question.id, comment=text, is_removal=request.is_removal), request.place)]


def _edit_entry(edit: Edit, place: Place) -> Change:
    return Change("", marks.RUBRIC, "", *_signature(place), subject=Subject(), edit=edit)


def _rubric(book: Classbook, question: str) -> Rubric:
    if question not in book.rubrics:
        raise unknown("question", plain(question, 60), book.rubrics)
    return book.rubrics[question]


def _signature(place: Place) -> tuple[str, str]:
    return marks.signature(place.marker.strip())
