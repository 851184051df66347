"""Reads what a course changes in a lab's written questions: it may add, reword or drop one, and give it a rubric."""

import re
from difflib import get_close_matches

from graders.config.course_file.fields import HOW_TO_DROP, Field, points, signed
from graders.config.settings import Changes, Question, RubricItem, Wording
from graders.errors import UserError
from graders.text.values import bare, quoted

_KEYS = ("points", "text", "answer", "rubric", "comments")
_ITEM = "{id: curves, points: 4, text: Shows the curves}"
_ID = re.compile(r"[^\W_][\w-]{0,39}")
# An id is also a column of the marking sheet, where these are taken.
_TAKEN = re.compile(r"id|name|automatic|reason|version|due|submitted|override.*|.*comment")
_LIKE_A_TYPO = 0.85


def read_questions(questions: Field, own: list[Question], changes: Changes) -> None:
    """Adds to `changes` what the file has under `questions`. `own` are the lab's."""
    known = {question.id: question for question in own}
    given = questions.entries("question", known, "QUESTION: {points: 10}", may_add=True)
    for id, question in given.items():
        if id not in known:
            _require_new(id, question, known=list(known), unmentioned=[one for one in known if one not in given])
        if question.says_drop:
            changes.dropped_questions.append(id)
            continue
        parts = _parts(question)
        if "points" in parts:
            changes.questions[id] = parts["points"].read(points)
        most = changes.questions.get(id) or known[id].points
        wording = _wording(parts, most)
        if wording != Wording():
            changes.wordings[id] = wording


def _parts(question: Field) -> dict[str, Field]:
    return question.entries("setting", _KEYS, "points: 10", HOW_TO_DROP)


def _require_new(id: str, question: Field, known: list[str], unmentioned: list[str]) -> None:
    """A mistyped id must not become one more question, which every grade would then wait for."""
    is_whole = not question.says_drop and {"points", "text"} <= _parts(question).keys()
    if not is_whole:
        hint = "".join(f" Did you mean '{one}'?" for one in get_close_matches(id.lower(), known, n=1))
        raise question.error(
            f"the lab has no question {quoted(id)}.{hint} Its questions are: {', '.join(known) or 'none'}. "
            "A new one needs `text` and `points`."
        )
    if not _ID.fullmatch(id):
        raise question.error("an id is one word of at most 40 letters, digits and hyphens.")
    if _TAKEN.fullmatch(bare(id)):
        raise question.error(f"the marking sheet uses the name {id} for something else. Choose another id.")
    # task1 and task2 are meant to differ.
    others = [one for one in unmentioned if re.sub(r"\d", "", one) != re.sub(r"\d", "", id)]
    for close in get_close_matches(id.lower(), others, n=1, cutoff=_LIKE_A_TYPO):
        raise question.error(f"did you mean '{close}'? If this is a new question, give it an id less like that one.")


def _wording(parts: dict[str, Field], most: float) -> Wording:
    wording = Wording()
    if "text" in parts:
        wording.text = parts["text"].read(_one_paragraph)
    if "answer" in parts:
        wording.answer = parts["answer"].read(str)
    if "rubric" in parts:
        wording.rubric = _rubric(parts["rubric"], most)
    if "comments" in parts:
        comments = [item.read(str) for item in parts["comments"].items()]
        wording.comments = [comment for comment in comments if comment]
    return wording


def _rubric(rubric: Field, most: float) -> list[RubricItem]:
    items: dict[str, RubricItem] = {}
    for field in rubric.items():
        parts = field.entries("part of a rubric item", ("id", "points", "text"), _ITEM)
        if not parts:
            continue
        if len(parts) < 3:
            raise field.error(f"a rubric item needs an id, points and a text, as in `{_ITEM}`.")
        item = RubricItem(
            id=parts["id"].read(_one_paragraph),
            points=parts["points"].read(lambda text: signed(text, most)),
            text=parts["text"].read(_one_paragraph),
        )
        if item.id in items:
            raise field.error(f"two items have the id {quoted(item.id)}. Marks refer to it, so each needs its own.")
        items[item.id] = item
    return list(items.values())


def _one_paragraph(text: str) -> str:
    if not text:
        raise UserError("this is empty.")
    return " ".join(text.split())
