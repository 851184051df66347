"""td_errors: the value of each action that was taken, minus its target."""

from collections.abc import Callable, Iterator
from statistics import fmean

from graders.author import Fault, Finding, Formula, Student, numbers

from . import network_probes
from .batches import TAKEN, WRONG_SHAPES, is_near, shown, verified
from .network_probes import Array, Taken

_COST = 0.5


def _error(row: Taken) -> float:
    return row.values[row.action] - row.target


def _clipped(error: float) -> float:
    return min(max(error, -1), 1)


def _each(error: Callable[[Taken, list[Taken]], float]) -> Callable[[list[Taken]], Array]:
    """The form that gives this error for each row of a batch."""
    return lambda rows: Array([len(rows)], [error(row, rows) for row in rows])


def _wording(rows: list[Taken], answer: Array) -> str:
    errors = numbers(list(map(_error, rows)))
    return f"With {TAKEN.describe(rows)}, the errors are {errors}. Yours gave {shown(answer)}."


_ERRORS = Formula(
    TAKEN,
    _each(lambda row, _: _error(row)),
    accepted=[_each(lambda row, _: _clipped(_error(row)))],  # the Huber loss
    mistakes={
        "errors.wrong-sign": [
            _each(lambda row, _: -_error(row)),
            _each(lambda row, _: _clipped(-_error(row))),
            _each(lambda row, _: row.values[row.action] + row.target),
        ],
        "errors.sign-lost": [
            _each(lambda row, _: abs(_error(row))),
            _each(lambda row, _: _error(row) ** 2),
            _each(lambda row, _: _error(row) ** 2 / 2),
        ],
        "errors.best-for-taken": _each(lambda row, _: max(row.values) - row.target),
        "errors.action-ignored": [
            _each(lambda row, _: row.values[0] - row.target),
            _each(lambda row, _: fmean(row.values) - row.target),
            _each(lambda row, _: sum(row.values) - row.target),
        ],
        "errors.wrong-index": [
            _each(lambda row, _: row.values[row.action - 1] - row.target),
            _each(lambda row, rows: rows[0].values[row.action] - row.target),
            _each(lambda row, _: row.action - row.target),
        ],
        "errors.target-ignored": _each(lambda row, _: row.values[row.action]),
        "errors.scaled": [
            _each(lambda row, _: 2 * _error(row)),
            _each(lambda row, _: _error(row) / 2),
            _each(lambda row, rows: _error(row) / len(rows)),
        ],
    },
    symptoms=WRONG_SHAPES,
    agree=lambda _, answer, wanted: is_near(answer, wanted.values),
    wording=_wording,
)


def check_errors(student: Student, *, as_column: bool) -> Iterator[Finding]:
    def ask(batches: list[list[Taken]]) -> list[Array]:
        return verified(student, student.probe(network_probes.errors, as_column, batches))

    try:
        seen = TAKEN.observe(ask)
    except Fault as fault:
        if fault.kind != "exception" or not _picks_rows_by_action(ask):
            raise
        yield student.renamed(student.finding_for(fault), "errors.wrong-index", cost=_COST)
        return
    if not any(value for answer in seen for value in answer.values):
        yield student.without_effect("td_errors", "td_errors gives zeros, whatever the batch is.", "targets.all-zero")
        return
    for finding in _ERRORS.check(student, "td_errors", ask, seen, cost=_COST):
        if as_column:
            finding.what += " The targets were a column, as your td_targets gives them."
        yield finding


def _picks_rows_by_action(ask: Callable[[list[list[Taken]]], list[Array]]) -> bool:
    """With three transitions, values[actions] and values[actions, rows] give numbers in place of an exception."""
    rows = [Taken((1, 2, 4), 1, 0), Taken((8, 16, 32), 2, 0), Taken((64, 128, 256), 0, 0)]
    try:
        [answer] = ask([rows])
    except Fault:
        return False
    whole_rows = [value for row in rows for value in rows[row.action].values]
    return answer.values in (whole_rows, [rows[row.action].values[index] for index, row in enumerate(rows)])
