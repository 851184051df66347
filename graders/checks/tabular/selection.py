"""The greedy choice as a property, and the diagnosis of a choice that breaks it."""

from collections.abc import Callable, Iterator
from functools import cache
from random import Random

from hypothesis import strategies as st

from graders.checks.formula import Formula
from graders.checks.properties import Property, numbers
from graders.checks.tabular.table import StudentTable
from graders.checks.tabular.transitions import VALUES
from graders.engine.student import Evidence, Student
from graders.sandbox.guest.tabular.table_probes import Selection
from graders.sandbox.host.faults import Fault
from graders.text.untrusted import plain
from reports.model import Finding

Row = tuple[float, ...]

_REPEATS = 1024  # of one row, to meet whatever happens only now and then


def _best_by(key: Callable[[float], float], row: Row, among: range | None = None) -> list[int]:
    actions = among or range(len(row))
    return [action for action in actions if key(row[action]) == max(key(row[other]) for other in actions)]


def _best(row: Row, among: range | None = None) -> list[int]:
    return _best_by(float, row, among)


def _last_to_beat(row: Row, rival: Callable[[int], float]) -> list[int]:
    """What a search gives that compares each value with `rival(action)`, with > or with >=."""
    later = range(1, len(row))
    return [
        max((action for action in later if row[action] > rival(action)), default=0),
        max((action for action in later if row[action] >= rival(action)), default=0),
    ]


def _against_the_action(row: Row) -> list[int]:
    """What a search gives that compares each value with the number of the best action so far, with > or with >=."""
    strict = loose = 0
    for action, value in enumerate(row):
        strict = action if value > strict else strict
        loose = action if value >= loose else loose
    return [strict, loose]


def looks_unseen(row: Row) -> bool:
    """Whether a careless test for a new state would take this row for one."""
    return 0 in row or sum(row) == 0


# Whether an answer is what each mistake would give. Those that explain less come first.
_SELECT_MISTAKES: dict[str, Callable[[Row, float | None], bool]] = {
    "select.value-for-action": lambda row, answer: answer in (max(row), int(max(row))),
    "select.worst-action": lambda row, answer: answer in _best_by(lambda value: -value, row),
    "select.none-on-tie": lambda row, answer: answer in _best(row) or (answer is None and len(_best(row)) > 1),
    "select.tie-picks-any": lambda row, answer: answer in _best(row) or len(_best(row)) > 1,
    "choice.zero-taken-for-unseen": lambda row, answer: answer in _best(row) or looks_unseen(row),
    "select.max-seeded-with-zero": lambda row, answer: answer in _best(row) or max(row) <= 0,
    "select.magnitudes": lambda row, answer: answer in _best_by(abs, row),
    "select.rounded-values": lambda row, answer: any(
        answer == action for action, value in enumerate(row) if max(row) - value < 1 or int(value) == int(max(row))
    ),
    "select.actions-miscounted": lambda row, answer: answer is not None and answer - 1 in _best(row),
    "select.place-among-ties": lambda row, answer: answer in range(len(_best(row))),
    "select.second-best": lambda row, answer: any(
        answer == action for action, value in enumerate(row) if value == sorted(row)[-2]
    ),
    "select.best-value-not-kept": lambda row, answer: answer in _last_to_beat(row, lambda action: row[0]),
    "select.neighbours-compared": lambda row, answer: answer in _last_to_beat(row, lambda action: row[action - 1]),
    "select.compared-with-action": lambda row, answer: answer in _against_the_action(row),
    "select.place-after-sorting": lambda row, answer: answer == sorted(row).index(max(row)),
    "select.compared-as-text": lambda row, answer: any(
        answer == action for action, value in enumerate(row) if str(value) == max(map(str, row))
    ),
}


@cache
def rows_of(actions: int, name: str) -> Property[Row]:
    """Rows with zeros, negative values, ties and values close together. Each is exact in any float type."""
    random = Random(0)
    close = [
        tuple(base + step / parts for step in random.sample(range(actions + 3), actions))
        for base, parts in ((0, 16), (3, 16), (-3, 16), (100, 16), (-100, 16), (0, 512)) * 4
    ]
    special = [
        tuple(best if action == place else rest for action in range(actions))
        for best, rest in ((1.0, 0.0), (0.0, -1.0), (actions - 1.0, -1.0), (-1.0, -2.0))
        for place in (0, actions - 1)
    ]
    ties = [tuple(1.0 if action == place else 2.0 for action in range(actions)) for place in (0, actions - 1)]
    return Property(st.tuples(*[VALUES] * actions), lambda row: f"{name} = {numbers(row)}", special + ties + close)


def check_select(table: StudentTable, function: str) -> Iterator[Evidence]:
    student = table.student
    rows = rows_of(table.actions, table.row)
    probe = table.probes.selections

    def now_and_then(row: Row) -> str:
        """What to say if the same row gets a best action in some calls, and another in others."""
        misses = sum(answer.value not in _best(row) for answer in probe([row] * _REPEATS))
        if misses in (0, _REPEATS):
            return ""
        return f"{_best_text(table, row)} In {misses} of {_REPEATS:,} calls, yours returned another."

    seen = rows.observe(probe)
    if {answer.text for answer in seen} in ({"0"}, {"None"}):
        student.require_attempt(function, f"{function} returns {plain(seen[0].text, 80)}, whatever the values are.")
    clear_row = (2.0, *[1.0] * (table.actions - 1))
    if failure := rows.counterexample(probe, seen, lambda row, answer: answer.value in _best(row)):
        row, answer = failure
        mistake = _select_mistake(rows.cases, seen)
        if sometimes := now_and_then(clear_row):
            yield student.finding(sometimes, function, "select.random")
        elif sometimes := now_and_then(row):
            yield student.finding(sometimes, function, mistake or "select.random")
        else:
            yield student.finding(
                f"{_best_text(table, row)} Yours returned {plain(answer.text, 80)}.", function, mistake
            )
    elif sometimes := now_and_then(clear_row):
        yield student.finding(sometimes, function, "select.random")
    else:
        yield from _unseen_state(table, function)
    if failure := rows.counterexample(probe, seen, lambda _, answer: answer.table_unchanged):
        what = f"With {table.row} = {numbers(failure[0])}, {function} changed the table."
        yield student.finding(what, function, "choice.changes-table")


def _best_text(table: StudentTable, row: Row) -> str:
    return f"With {table.row} = {numbers(row)}, the best action is {' or '.join(map(str, _best(row)))}."


def _unseen_state(table: StudentTable, function: str) -> Iterator[Finding]:
    student = table.student
    try:
        text, is_action = table.probes.unseen_selection()
    except Fault as fault:
        yield unseen_state_finding(student, fault)
        return
    if not is_action:
        what = f"For a state that is not in the table yet, any action will do. Yours returned {plain(text, 80)}."
        yield student.finding(what, function, "select.unseen-state")


def unseen_state_finding(student: Student, fault: Fault) -> Finding:
    if fault.kind not in ("exception", "answer"):
        raise fault
    fault.context = "For a state that is not in the table yet:"
    return student.renamed(student.finding_for(fault), "select.unseen-state", cost=1)


def _select_mistake(rows: list[Row], seen: list[Selection]) -> str:
    answers = [answer.value for answer in seen]
    actions = len(rows[0])
    if all(answer.text == "None" for answer in seen):
        return "code.no-return"
    if len(set(answers)) == 1:
        return "select.constant" if answers[0] in range(actions) else "code.answer"
    best: Formula[Row, float | None] = Formula(Property(rows), lambda row: _best(row)[0], symptoms=_SELECT_MISTAKES)
    if mistake := best.mistake(answers):
        return mistake
    pairs = list(zip(rows, answers, strict=True))
    for among in (*(range(end) for end in range(2, actions)), range(1, actions)):
        if all(answer in _best(row, among) for row, answer in pairs):
            return "select.actions-miscounted"
    if all(answer is not None and (answer + 1) % actions in _best(row) for row, answer in pairs):
        return "select.actions-miscounted"
    if all(answer is not None and actions - 1 - answer in _best(row) for row, answer in pairs):
        return "select.actions-miscounted"
    if all(answer in _best(row[1:]) for row, answer in pairs):
        return "select.actions-miscounted"
    if not set(answers) <= set(range(actions)):
        return "code.answer"
    if all(answer in _best_so_far(row) for row, answer in pairs):
        return "select.best-so-far"
    return ""


def _best_so_far(row: Row) -> list[int]:
    return [action for action, value in enumerate(row) if value == max(row[: action + 1])]
