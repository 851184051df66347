"""The greedy choice as a property, and the diagnosis of a choice that breaks it."""

from collections.abc import Callable, Iterator
from functools import cache
from random import Random
from typing import NamedTuple

from hypothesis import strategies as st

from graders.grading.work import Evidence, NotStarted, Work
from graders.rules.properties import Property, numbers
from graders.rules.transitions import VALUES
from graders.text.untrusted import plain

Row = tuple[float, ...]


class Answer(NamedTuple):
    value: float | None
    text: str
    table_unchanged: bool


def _best_by(key: Callable[[float], float], row: Row, among: range | None = None) -> list[int]:
    actions = among or range(len(row))
    return [action for action in actions if key(row[action]) == max(key(row[other]) for other in actions)]


def _best(row: Row, among: range | None = None) -> list[int]:
    return _best_by(float, row, among)


# Whether an answer is what each mistake would give.
_SELECT_MISTAKES: dict[str, Callable[[Row, float | None], bool]] = {
    "select.value-for-action": lambda row, answer: answer in (max(row), int(max(row))),
    "select.worst-action": lambda row, answer: answer in _best_by(lambda value: -value, row),
    "select.none-on-tie": lambda row, answer: answer in _best(row) or (answer is None and len(_best(row)) > 1),
    "select.max-seeded-with-zero": lambda row, answer: answer in _best(row) or max(row) <= 0,
    "select.magnitudes": lambda row, answer: answer in _best_by(abs, row),
    "select.rounded-values": lambda row, answer: answer in _best_by(int, row) or answer in _best_by(round, row),
    "select.actions-miscounted": lambda row, answer: answer is not None and answer - 1 in _best(row),
}


@cache
def _rows(actions: int) -> Property[Row]:
    random = Random(0)
    close = [
        tuple(base + step / 16 for step in random.sample(range(actions + 3), actions))
        for base in (0, 3, -3, 100, -100) * 4
    ]
    return Property(st.tuples(*[VALUES] * actions), lambda row: f"Q[s] = {numbers(row)}", close)


def check_select(work: Work, actions: int, function: str = "select") -> Iterator[Evidence]:
    rows = _rows(actions)

    def probe(cases: list[Row]) -> list[Answer]:
        return work.session.each("selections", cases, returns=Answer)

    seen = rows.observe(probe)
    if {answer.text for answer in seen} in ({"0"}, {"None"}):
        raise NotStarted(function, f"{function} returns {plain(seen[0].text, 80)}, whatever the values are.")
    if failure := rows.counterexample(probe, seen, lambda row, answer: answer.value in _best(row)):
        row, answer = failure
        best = " or ".join(map(str, _best(row)))
        what = f"With Q[s] = {numbers(row)}, the best action is {best}. Yours returned {plain(answer.text, 80)}."
        yield work.finding(what, function, _select_mistake(rows.cases, seen, probe))
    else:
        text, is_action = work.session.call("unseen_selection", returns=tuple[str, bool])
        if not is_action:
            what = f"For a state that is not in the table yet, any action will do. Yours returned {plain(text, 80)}."
            yield work.finding(what, function, "select.unseen-state")
    if failure := rows.counterexample(probe, seen, lambda _, answer: answer.table_unchanged):
        yield work.finding(
            f"With Q[s] = {numbers(failure[0])}, {function} changed the table.",
            function,
            "choice.changes-table",
        )


def _select_mistake(rows: list[Row], seen: list[Answer], probe: Callable[[list[Row]], list[Answer]]) -> str:
    answers = [answer.value for answer in seen]
    if len(set(answers)) == 1:
        return "select.constant" if answers[0] in range(len(rows[0])) else ""
    for mistake, explains in _SELECT_MISTAKES.items():
        if all(map(explains, rows, answers)):
            return mistake
    actions = len(rows[0])
    for among in (range(actions - 1), range(1, actions)):
        if all(answer in _best(row, among) for row, answer in zip(rows, answers, strict=True)):
            return "select.actions-miscounted"
    repeated = {answer.value for answer in probe([(1.0, *[0.0] * (actions - 1))] * 200)}
    return "select.random" if len(repeated) > 1 and set(answers) <= set(range(actions)) else ""
