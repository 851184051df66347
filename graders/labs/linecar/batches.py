"""The batches that td_targets and td_errors are tried on, and how their answers are compared and shown."""

import math
from collections.abc import Callable, Sequence, Sized

from hypothesis import strategies as st

from graders.author import Property, Student, number, numbers

from .network_probes import MOST_VALUES, Array, Batch, Step, Taken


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
SQUARE = Batch(
    [
        Step(1, (2, 9, 4), (7, 3, 5), False),
        Step(-2, (-6, -1, -3), (3, 5, 7), False),
        Step(0.5, (8, 1, 5), (3, 7, 5), True),
    ],
    0.5,
)
BATCHES = Property(
    st.builds(
        Batch,
        st.lists(st.builds(Step, _NUMBER, _VALUES, _UNTIED, st.booleans()), min_size=2, max_size=4),
        st.sampled_from([0.5, 0.9, 0.25]),
    ),
    _describe_batch,
    [SQUARE],
)
TAKEN = Property(
    st.lists(st.builds(Taken, _VALUES, st.integers(0, 2), _NUMBER), min_size=2, max_size=4), _describe_taken
)


def verified(student: Student, answers: list[Array]) -> list[Array]:
    for shape, values in answers:
        if len(shape) > 32 or math.prod(shape) != len(values) or len(values) > MOST_VALUES:
            student.reject()
    return answers


def is_near(answer: Array, expected: Sequence[float]) -> bool:
    """It may be flat, or a column."""
    if answer.shape not in ([len(expected)], [len(expected), 1]):
        return False
    pairs = zip(answer.values, expected, strict=True)
    return all(math.isclose(got, wanted, rel_tol=1e-4, abs_tol=1e-4) for got, wanted in pairs)


def shown(answer: Array) -> str:
    return numbers(answer.values) if answer.shape[1:] in ([], [1]) else f"the shape {tuple(answer.shape)}"


# Tests of an answer that is for these transitions.
WRONG_SHAPES: dict[str, Callable[[Sized, Array], bool]] = {
    "targets.broadcast": lambda rows, answer: answer.shape == [len(rows), len(rows)],
    "targets.one-for-each-action": lambda rows, answer: answer.shape == [len(rows), 3],
    "targets.one-for-the-batch": lambda rows, answer: len(answer.values) == 1,
}
