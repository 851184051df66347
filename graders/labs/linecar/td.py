"""TD targets and errors as properties, and the diagnosis of a batch that breaks them."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from statistics import fmean
from typing import NamedTuple

from hypothesis import strategies as st

from graders.checks.attempts import without_effect
from graders.checks.properties import Property, number, numbers
from graders.engine.student import Evidence, Student
from graders.sandbox.host.faults import Fault
from reports.model import Finding

Values = tuple[float, ...]


class Step(NamedTuple):
    reward: float
    target: Values  # each network's values of the next state
    online: Values
    terminated: bool


class Batch(NamedTuple):
    steps: list[Step]
    gamma: float


class Taken(NamedTuple):
    values: Values
    action: int
    target: float


class Answer(NamedTuple):
    shape: list[int]
    values: list[float]

    def is_near(self, expected: Sequence[float]) -> bool:
        return self.shape in ([len(expected)], [len(expected), 1]) and all(
            math.isclose(got, wanted, rel_tol=1e-4, abs_tol=1e-4)
            for got, wanted in zip(self.values, expected, strict=True)
        )

    def __str__(self) -> str:
        return (
            numbers(self.values) if len(self.shape) < 2 or self.shape[1:] == [1] else f"the shape {tuple(self.shape)}"
        )


def _describe_batch(batch: Batch) -> str:
    rewards, target, _, terminated = zip(*batch.steps, strict=True)
    return (
        f"rewards = {numbers(rewards)}, terminated = {list(terminated)}, gamma = {number(batch.gamma)} "
        f"and target(next_states) = [{', '.join(map(numbers, target))}]"
    )


def _describe_taken(rows: list[Taken]) -> str:
    values, actions, targets = zip(*rows, strict=True)
    return f"values = [{', '.join(map(numbers, values))}], actions = {list(actions)} and targets = {numbers(targets)}"


_NUMBER = st.sampled_from([0.0, 1.0, 2.0, 4.0, -1.0, -4.0, 0.5, 10.0])
_VALUES = st.tuples(_NUMBER, _NUMBER, _NUMBER)
_UNTIED = st.permutations([3.0, 5.0, 7.0]).map(tuple)
# With as many transitions as actions, a reduction over the wrong axis gives numbers in place of an exception.
_SQUARE = Batch(
    [
        Step(1, (2, 9, 4), (7, 3, 5), False),
        Step(-2, (-6, -1, -3), (3, 5, 7), False),
        Step(0.5, (8, 1, 5), (3, 7, 5), True),
    ],
    0.5,
)
_BATCHES = Property(
    st.builds(
        Batch,
        st.lists(st.builds(Step, _NUMBER, _VALUES, _UNTIED, st.booleans()), min_size=2, max_size=4),
        st.sampled_from([0.5, 0.9, 0.25]),
    ),
    _describe_batch,
    [_SQUARE],
)
_TAKEN = Property(
    st.lists(st.builds(Taken, _VALUES, st.integers(0, 2), _NUMBER), min_size=2, max_size=4), _describe_taken
)

# A target is made of four choices. Those under "" are right.
_FUTURES: list[tuple[str, Callable[[Step, Batch], float]]] = [
    ("", lambda step, _: max(step.target)),
    ("", lambda step, _: step.target[step.online.index(max(step.online))]),  # Double DQN
    ("target.is-online", lambda step, _: max(step.online)),
    ("target.is-online", lambda step, _: step.online[step.target.index(max(step.target))]),
    ("targets.index-for-value", lambda step, _: step.online.index(max(step.online))),
    ("targets.index-for-value", lambda step, _: step.target.index(max(step.target))),
    ("targets.batch-axis", lambda _, batch: max(max(step.target) for step in batch.steps)),
    ("targets.not-the-maximum", lambda step, _: min(step.target)),
    ("targets.not-the-maximum", lambda step, _: fmean(step.target)),
    ("targets.not-the-maximum", lambda step, _: sum(step.target)),
    ("targets.not-the-maximum", lambda step, _: step.target[0]),
    ("targets.not-the-maximum", lambda step, _: step.target[-1]),
    ("targets.not-the-maximum", lambda step, _: max(step.target[:2])),
    ("targets.not-the-maximum", lambda step, _: max(0, *step.target)),
    ("targets.not-the-maximum", lambda step, _: step.target[step.online.index(min(step.online))]),
    ("targets.batch-axis", lambda _, batch: max(batch.steps[0].target)),
    ("targets.future-ignored", lambda step, _: 0),
]
_DOUBLE_DQN = 1
# The weights of the reward and of the future.
_MASKS: list[tuple[str, Callable[[bool, Batch], tuple[float, float]]]] = [
    ("", lambda ended, _: (1, not ended)),
    ("targets.mask-missing", lambda ended, _: (1, 1)),
    ("targets.mask-inverted", lambda ended, _: (1, ended)),
    ("targets.last-reward-masked", lambda ended, _: (not ended, not ended)),
    ("targets.mask-on-the-reward", lambda ended, _: (not ended, 1)),
    ("targets.reward-only-at-the-end", lambda ended, _: (ended, not ended)),
    ("targets.mask-of-integers", lambda ended, _: (1, ~int(ended))),
    ("targets.mask-of-the-batch", lambda _, batch: (1, not any(step.terminated for step in batch.steps))),
    ("targets.mask-of-the-batch", lambda _, batch: (1, not all(step.terminated for step in batch.steps))),
]
_DISCOUNTS: list[tuple[str, Callable[[float], tuple[float, float]]]] = [
    ("", lambda gamma: (1, gamma)),
    ("targets.gamma-misplaced", lambda gamma: (1, 1)),
    ("targets.gamma-misplaced", lambda gamma: (gamma, gamma)),
    ("targets.gamma-misplaced", lambda gamma: (gamma, 1)),
    ("targets.gamma-misplaced", lambda gamma: (1, 1 - gamma)),
    ("targets.gamma-misplaced", lambda gamma: (1, gamma**2)),
    ("targets.gamma-misplaced", lambda gamma: (1 - gamma, gamma)),
    ("targets.wrong-sign", lambda gamma: (1, -gamma)),
    ("targets.wrong-sign", lambda gamma: (-1, gamma)),
    ("targets.reward-ignored", lambda gamma: (0, gamma)),
]
_FINISHES: list[tuple[str, Callable[[float], float]]] = [
    ("", lambda target: target),
    ("targets.rounded", math.trunc),
    ("targets.clipped", lambda target: min(max(target, -1), 1)),
]
_CHOICES: tuple[Sequence[tuple[str, object]], ...] = (_FUTURES, _MASKS, _DISCOUNTS, _FINISHES)
Formula = tuple[int, ...]  # an index into each of the choices
_RULE = (0, 0, 0, 0)


def _error(row: Taken) -> float:
    return row.values[row.action] - row.target


_ERRORS: list[tuple[str, Callable[[Taken, list[Taken]], float]]] = [
    ("", lambda row, _: _error(row)),
    ("", lambda row, _: min(max(_error(row), -1), 1)),  # the Huber loss
    ("errors.wrong-sign", lambda row, _: -_error(row)),
    ("errors.wrong-sign", lambda row, _: min(max(-_error(row), -1), 1)),
    ("errors.wrong-sign", lambda row, _: row.values[row.action] + row.target),
    ("errors.sign-lost", lambda row, _: abs(_error(row))),
    ("errors.sign-lost", lambda row, _: _error(row) ** 2),
    ("errors.sign-lost", lambda row, _: _error(row) ** 2 / 2),
    ("errors.best-for-taken", lambda row, _: max(row.values) - row.target),
    ("errors.action-ignored", lambda row, _: row.values[0] - row.target),
    ("errors.action-ignored", lambda row, _: fmean(row.values) - row.target),
    ("errors.action-ignored", lambda row, _: sum(row.values) - row.target),
    ("errors.wrong-index", lambda row, _: row.values[row.action - 1] - row.target),
    ("errors.wrong-index", lambda row, rows: rows[0].values[row.action] - row.target),
    ("errors.wrong-index", lambda row, _: row.action - row.target),
    ("errors.target-ignored", lambda row, _: row.values[row.action]),
    ("errors.scaled", lambda row, _: 2 * _error(row)),
    ("errors.scaled", lambda row, _: _error(row) / 2),
    ("errors.scaled", lambda row, rows: _error(row) / len(rows)),
]


def _targets(batch: Batch, formula: Formula = _RULE) -> list[float]:
    future, mask, discount, finish = formula
    now, later = _DISCOUNTS[discount][1](batch.gamma)
    targets = []
    for step in batch.steps:
        kept, going_on = _MASKS[mask][1](step.terminated, batch)
        target = now * kept * step.reward + later * going_on * _FUTURES[future][1](step, batch)
        targets.append(_FINISHES[finish][1](target))
    return targets


def _mistakes(formula: Formula) -> list[str]:
    """For each choice its mistake, or "" where it is right."""
    return [choices[index][0] for choices, index in zip(_CHOICES, formula, strict=True)]


def _reads_online(formula: Formula) -> bool:
    turned = [step._replace(online=(*step.online[1:], step.online[0] + 10)) for step in _SQUARE.steps]
    return _targets(_SQUARE, formula) != _targets(_SQUARE._replace(steps=turned), formula)


def _explanation(cases: list[Batch], seen: list[Answer]) -> Formula | None:
    """The formula with the fewest mistakes, and at most two, that gives every answer."""
    pairs = list(zip(cases, seen, strict=True))[::-1]  # the last case rules out the most
    formulas = list(product(*(range(len(choices)) for choices in _CHOICES)))
    for count in range(3):
        for formula in formulas:
            has_that_many = len(list(filter(None, _mistakes(formula)))) == count
            if has_that_many and all(answer.is_near(_targets(batch, formula)) for batch, answer in pairs):
                return formula
    return None


def _answers(student: Student, function: str, *arguments: object) -> list[Answer]:
    answers = student.session.each(function, *arguments, returns=Answer)
    if any(len(shape) > 32 or math.prod(shape) != len(values) or len(values) > 1000 for shape, values in answers):
        student.session.reject()
    return answers


def _reduces_over_the_batch(student: Student) -> bool:
    columns = [max(column) for column in zip(*(step.target for step in _SQUARE.steps), strict=True)]
    steps = [step._replace(target=(best,)) for step, best in zip(_SQUARE.steps, columns, strict=True)]
    try:
        return _answers(student, "targets", [_SQUARE])[0].is_near(_targets(Batch(steps, _SQUARE.gamma)))
    except Fault:
        return False


def check_targets(student: Student) -> Iterator[Evidence]:
    try:
        seen = _BATCHES.observe(lambda cases: _answers(student, "targets", cases))
    except Fault as fault:
        if fault.kind == "exception" and _reduces_over_the_batch(student):
            yield student.renamed(student.finding_for(fault), "targets.batch-axis", cost=1)
        elif "truth value of an array" in fault.message:
            yield student.renamed(student.finding_for(fault), "targets.array-as-condition", cost=1)
        else:
            raise
        return
    if any(value for answer in seen for value in answer.values):
        yield from _check_formula(student, seen)
    else:
        yield without_effect(
            student, "td_targets", "td_targets gives zeros, whatever the batch is.", "targets.all-zero"
        )
    yield from _check_errors(student, as_column=seen[0].shape[1:] == [1])


def _fixed_gamma(student: Student) -> float | None:
    """The gamma that td_targets sticks to, whatever it is handed."""
    steps = [Step(0, (1, 1, 1), (3, 5, 7), False)] * 2
    first, second = _answers(student, "targets", [Batch(steps, 0.25), Batch(steps, 0.5)])
    if first == second and first.values and 0 < first.values[0] < 1:
        return round(first.values[0], 6)
    return None


def _check_formula(student: Student, seen: list[Answer]) -> Iterator[Finding]:
    def probe(cases: list[Batch]) -> list[Answer]:
        return _answers(student, "targets", cases)

    for batch, first, second in zip(_BATCHES.cases, seen, probe(_BATCHES.cases), strict=True):
        if str(first) != str(second):
            what = f"With {_describe_batch(batch)}, it gave {first} once, and {second} later."
            yield student.finding(what, "td_targets", "calls.depend-on-earlier")
            return
    gamma = _fixed_gamma(student)

    def as_used(batch: Batch) -> Batch:
        return batch._replace(gamma=gamma or batch.gamma)

    if gamma and not math.isclose(gamma, student.session.call("declared", "GAMMA", returns=float)):
        what = f"td_targets discounts by {number(gamma)}, whatever gamma it is given."
        yield student.finding(what, "td_targets", "targets.gamma-ignored")
    formula = _explanation(list(map(as_used, _BATCHES.cases)), seen)
    right = (_DOUBLE_DQN, 0, 0, 0) if formula and formula[0] == _DOUBLE_DQN else _RULE

    def finding(mistake: str, mended: Formula) -> Iterator[Finding]:
        """Shown on a batch where mending this one mistake would change the answer."""

        def holds(batch: Batch, answer: Answer) -> bool:
            return any(answer.is_near(_targets(as_used(batch), one)) for one in (right, mended))

        if failure := _BATCHES.counterexample(probe, seen, holds):
            batch, answer = as_used(failure[0]), failure[1]
            what = f"With {_describe_batch(batch)}, the targets are {numbers(_targets(batch, right))}. "
            what += f"Yours gave {answer}."
            if formula and _reads_online(formula):
                what += f" online(next_states) was [{', '.join(numbers(step.online) for step in batch.steps)}]."
            yield student.finding(what, "td_targets", mistake)

    if formula is None:
        yield from finding(_shape_mistake(seen, [len(batch.steps) for batch in _BATCHES.cases]), _RULE)
        return
    for position, mistake in enumerate(_mistakes(formula)):
        if mistake == "targets.mask-inverted" and student.session.call("buffer_inverts_the_flag", returns=bool):
            continue  # right for the flags of this student's buffer, which has cost its own check
        if mistake:
            yield from finding(mistake, (*formula[:position], 0, *formula[position + 1 :]))


def _shape_mistake(seen: list[Answer], counts: list[int]) -> str:
    pairs = list(zip(seen, counts, strict=True))
    if all(answer.shape == [count, count] for answer, count in pairs):
        return "targets.broadcast"
    if all(answer.shape == [count, 3] for answer, count in pairs):
        return "targets.one-for-each-action"
    if all(len(answer.values) == 1 for answer in seen):
        return "targets.one-for-the-batch"
    return ""


def _picks_rows_by_action(student: Student, *, as_column: bool) -> bool:
    """With three transitions, values[actions] and values[actions, rows] give numbers in place of an exception."""
    rows = [Taken((1, 2, 4), 1, 0), Taken((8, 16, 32), 2, 0), Taken((64, 128, 256), 0, 0)]
    try:
        [answer] = _answers(student, "errors", as_column, [rows])
    except Fault:
        return False
    whole_rows = [value for row in rows for value in rows[row.action].values]
    return answer.values in (whole_rows, [rows[row.action].values[index] for index, row in enumerate(rows)])


def _check_errors(student: Student, *, as_column: bool) -> Iterator[Finding]:
    def probe(cases: list[list[Taken]]) -> list[Answer]:
        return _answers(student, "errors", as_column, cases)

    try:
        seen = _TAKEN.observe(probe)
    except Fault as fault:
        if fault.kind != "exception" or not _picks_rows_by_action(student, as_column=as_column):
            raise
        yield student.renamed(student.finding_for(fault), "errors.wrong-index", cost=0.5)
        return
    if not any(value for answer in seen for value in answer.values):
        yield without_effect(student, "td_errors", "td_errors gives zeros, whatever the batch is.", "targets.all-zero")
        return
    pairs = list(zip(_TAKEN.cases, seen, strict=True))
    fitting = [
        mistake
        for mistake, error in _ERRORS
        if all(answer.is_near([error(row, rows) for row in rows]) for rows, answer in pairs)
    ]
    if "" in fitting:
        return
    mistake = fitting[0] if fitting else _shape_mistake(seen, list(map(len, _TAKEN.cases)))
    if failure := _TAKEN.counterexample(probe, seen, lambda rows, answer: answer.is_near(list(map(_error, rows)))):
        rows, answer = failure
        what = f"With {_describe_taken(rows)}, the errors are {numbers(list(map(_error, rows)))}. Yours gave {answer}."
        if as_column:
            what += " The targets were a column, as your td_targets gives them."
        yield student.finding(what, "td_errors", mistake, cost=0.5)
