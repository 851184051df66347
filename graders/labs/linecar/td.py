"""TD targets and errors as properties, and the diagnosis of a batch that breaks them."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from statistics import fmean
from typing import NamedTuple

from hypothesis import strategies as st

from graders.grading.work import Evidence, NotStarted, Work
from graders.rules.properties import Property, number, numbers
from graders.sandbox.faults import Fault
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

    def is_spread_over(self, count: int) -> bool:
        return self.shape == [count, count]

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

# A target is made of three choices. Those under "" are right.
_FUTURES: list[tuple[str, Callable[[Step, Batch], float]]] = [
    ("", lambda step, _: max(step.target)),
    ("", lambda step, _: step.target[step.online.index(max(step.online))]),  # Double DQN
    ("target.is-online", lambda step, _: max(step.online)),
    ("targets.index-for-value", lambda step, _: step.target.index(max(step.target))),
    ("targets.batch-axis", lambda _, batch: max(max(step.target) for step in batch.steps)),
    ("targets.not-the-maximum", lambda step, _: min(step.target)),
    ("targets.not-the-maximum", lambda step, _: fmean(step.target)),
    ("targets.not-the-maximum", lambda step, _: sum(step.target)),
    ("targets.future-ignored", lambda step, _: 0),
]
_MASKS: list[tuple[str, Callable[[bool], tuple[float, float]]]] = [  # the weights of the reward and the future
    ("", lambda ended: (1, not ended)),
    ("targets.mask-missing", lambda ended: (1, 1)),
    ("targets.mask-inverted", lambda ended: (1, ended)),
    ("targets.last-reward-masked", lambda ended: (not ended, not ended)),
]
_DISCOUNTS: list[tuple[str, Callable[[float], tuple[float, float]]]] = [
    ("", lambda gamma: (1, gamma)),
    ("targets.gamma-misplaced", lambda gamma: (1, 1)),
    ("targets.gamma-misplaced", lambda gamma: (gamma, gamma)),
    ("targets.gamma-misplaced", lambda gamma: (gamma, 1)),
]
_ERRORS: list[tuple[str, Callable[[Taken], float]]] = [
    ("", lambda row: row.values[row.action] - row.target),
    ("", lambda row: min(max(row.values[row.action] - row.target, -1), 1)),  # the Huber loss
    ("errors.wrong-sign", lambda row: row.target - row.values[row.action]),
    ("errors.sign-lost", lambda row: abs(row.values[row.action] - row.target)),
    ("errors.sign-lost", lambda row: (row.values[row.action] - row.target) ** 2),
    ("errors.best-for-taken", lambda row: max(row.values) - row.target),
]


def _targets(batch: Batch, future: int = 0, mask: int = 0, discount: int = 0) -> list[float]:
    now, later = _DISCOUNTS[discount][1](batch.gamma)
    weights = (_MASKS[mask][1](step.terminated) for step in batch.steps)
    return [
        now * kept * step.reward + later * going_on * _FUTURES[future][1](step, batch)
        for step, (kept, going_on) in zip(batch.steps, weights, strict=True)
    ]


def _explanation(seen: list[Answer]) -> list[str] | None:
    """The fewest mistakes that give every answer: none for a correct function, and None if no formula fits."""
    fitting = (
        [name for name in (_FUTURES[f][0], _MASKS[m][0], _DISCOUNTS[d][0]) if name]
        for f, m, d in product(*(range(len(choices)) for choices in (_FUTURES, _MASKS, _DISCOUNTS)))
        if all(answer.is_near(_targets(batch, f, m, d)) for batch, answer in zip(_BATCHES.cases, seen, strict=True))
    )
    return min(fitting, key=len, default=None)


def _answers(work: Work, function: str, *arguments: object) -> list[Answer]:
    answers = work.session.each(function, *arguments, returns=Answer)
    if any(len(shape) > 32 or math.prod(shape) != len(values) or len(values) > 1000 for shape, values in answers):
        work.session.reject()
    return answers


def _reduces_over_the_batch(work: Work) -> bool:
    columns = [max(column) for column in zip(*(step.target for step in _SQUARE.steps), strict=True)]
    steps = [step._replace(target=(best,)) for step, best in zip(_SQUARE.steps, columns, strict=True)]
    try:
        return _answers(work, "targets", [_SQUARE])[0].is_near(_targets(Batch(steps, _SQUARE.gamma)))
    except Fault:
        return False


def check_targets(work: Work) -> Iterator[Evidence]:
    def probe(cases: list[Batch]) -> list[Answer]:
        return _answers(work, "targets", cases)

    try:
        seen = _BATCHES.observe(probe)
    except Fault as fault:
        if fault.kind != "exception" or not _reduces_over_the_batch(work):
            raise
        yield work.renamed(work.finding_for(fault), "targets.batch-axis", cost=1)
        return
    if not any(value for answer in seen for value in answer.values):
        raise NotStarted("td_targets", "td_targets gives zeros, whatever the batch is.")
    mistakes = _explanation(seen)
    if mistakes == []:
        yield from _check_errors(work, as_column=len(seen[0].shape) == 2)
    elif failure := _BATCHES.counterexample(probe, seen, lambda batch, answer: answer.is_near(_targets(batch))):
        batch, answer = failure
        what = f"With {_describe_batch(batch)}, the targets are {numbers(_targets(batch))}. Yours gave {answer}."
        if all(one.is_spread_over(len(case.steps)) for case, one in zip(_BATCHES.cases, seen, strict=True)):
            mistakes = ["targets.broadcast"]
        first, *others = mistakes or [""]
        if first == "target.is-online":
            what += f" online(next_states) was [{', '.join(numbers(step.online) for step in batch.steps)}]."
        yield work.finding(what, "td_targets", first)
        yield from (work.finding("The same batches show another mistake.", "td_targets", id) for id in others)


def _check_errors(work: Work, *, as_column: bool) -> Iterator[Finding]:
    def probe(cases: list[list[Taken]]) -> list[Answer]:
        return _answers(work, "errors", as_column, cases)

    seen = _TAKEN.observe(probe)
    if not any(value for answer in seen for value in answer.values):
        raise NotStarted("td_errors", "td_errors gives zeros, whatever the batch is.")
    pairs, right = list(zip(_TAKEN.cases, seen, strict=True)), _ERRORS[0][1]
    fitting = [id for id, error in _ERRORS if all(answer.is_near(list(map(error, rows))) for rows, answer in pairs)]
    if "" in fitting:
        return
    if all(answer.is_spread_over(len(rows)) for rows, answer in pairs):
        fitting = ["targets.broadcast"]
    if failure := _TAKEN.counterexample(probe, seen, lambda rows, answer: answer.is_near(list(map(right, rows)))):
        rows, answer = failure
        what = f"With {_describe_taken(rows)}, the errors are {numbers(list(map(right, rows)))}. Yours gave {answer}."
        what += " The targets were a column, as your td_targets gives them." * as_column
        yield work.finding(what, "td_errors", fitting[0] if fitting else "", cost=0.5)
