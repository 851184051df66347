"""The replay buffer. Transition n has the states n and −n, action n mod 3 and reward n + ½; every fourth one ends."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from hypothesis import strategies as st

from graders.grading.work import Evidence, NotStarted, Work
from graders.rules.properties import Property, number

_BATCHES = 150  # of 4 from 20, they miss a given transition with a chance of 10⁻¹³
_OF_ADDING = ("buffer.aliased", "buffer.rewards-rounded", "buffer.never-forgets", "buffer.wrong-one-dropped")


class Case(NamedTuple):
    capacity: int
    added: int
    asked: int

    @property
    def held(self) -> range:
        return range(max(self.added - self.capacity, 0) + 1, self.added + 1)


class Row(NamedTuple):
    state: float
    action: int
    reward: float
    next_state: float
    terminated: bool


class Seen(NamedTuple):
    length: int
    rows: list[Row]
    batches: list[list[int]]  # indexes into the rows


_CASES = Property(
    st.builds(Case, st.sampled_from([10, 20]), st.sampled_from([5, 10, 15, 25, 47]), st.sampled_from([4, 5])),
    lambda case: f"a capacity of {case.capacity}, {case.added} transitions added, and sample({case.asked})",
)


def _whole(n: int) -> Row:
    return Row(n, n % 3, n + 0.5, -n, n % 4 == 0)


def _flaw(case: Case, seen: Seen) -> tuple[str, str] | None:
    """The first thing that is wrong: its mistake's id, and what was seen."""
    rows, held = seen.rows, case.held
    if all(row.state == row.next_state for row in rows) and any(row.state for row in rows):
        return "buffer.aliased", "every transition came back with its state and its next state equal."
    if any(row.state == row.next_state == row.reward == 0 for row in rows):
        return "buffer.empty-slots", "it gave a transition of zeros, which was never added."
    added = {_whole(n) for n in range(1, case.added + 1)}
    if strange := [row for row in rows if row not in added]:
        if set(rows) <= {row._replace(reward=int(row.reward)) for row in added}:
            return (
                "buffer.rewards-rounded",
                f"a reward of {strange[0].state + 0.5:g} came back as {strange[0].reward:g}.",
            )
        return _mixed(strange[0], rows, added)
    numbers = {int(row.state) for row in rows}
    if numbers == {case.added}:
        return "buffer.aliased", "every transition that it gave was the newest one."
    if stale := sorted(numbers - set(held)):
        mistake = "buffer.never-forgets" if seen.length > case.capacity else "buffer.wrong-one-dropped"
        return mistake, f"it gave transition {stale[0]}, though only {held[0]} to {held[-1]} should be left."
    if sizes := {len(batch) for batch in seen.batches} - {case.asked}:
        return "buffer.batch-size", f"it gave {min(sizes)} transitions."
    batches = [[int(rows[index].state) for index in batch] for batch in seen.batches]
    in_a_row = all((b - a) % len(held) == 1 for batch in batches for a, b in pairwise(batch))
    if case.asked < len(held) and (in_a_row or len(set(map(frozenset, batches))) == 1):
        how = "consecutive" if in_a_row else "the same"
        return "buffer.unshuffled", f"all {_BATCHES} batches held {how} transitions, such as {batches[0]}."
    if missed := sorted(set(held) - numbers):
        return "buffer.never-sampled", f"transition {missed[0]} was in none of {_BATCHES} batches."
    if seen.length != len(held):
        return "buffer.length", f"len() is {seen.length}, but it holds {len(held)}."
    return None


def _mixed(row: Row, rows: list[Row], added: set[Row]) -> tuple[str, str]:
    whole = next((one for one in added if one.state == row.state), None)
    if whole is None:
        return "", "it gave a state that was never added as one."
    part = next(name for name in Row._fields if getattr(row, name) != getattr(whole, name))
    got, put = getattr(row, part), getattr(whole, part)
    detail = {"next_state": "", "terminated": f": {got} for {put}"}.get(part, f": {number(got)} for {number(put)}")
    # Misaligned parts are all genuine, only not each other's. A part that never varies was lost, not misplaced.
    columns = zip(zip(*rows, strict=True), zip(*added, strict=True), strict=True)
    is_shuffled = all(set(column) <= {*genuine, 0} for column, genuine in columns)
    is_shuffled = is_shuffled and len({getattr(one, part) for one in rows}) > 1
    what = f"the state of transition {row.state:g} came back with another {part} than was added with it{detail}."
    return "buffer.misaligned" if is_shuffled else "", what


def check_buffer(work: Work) -> Iterator[Evidence]:
    def probe(cases: list[Case]) -> list[Seen]:
        answers = work.session.each("replays", _BATCHES, cases, returns=Seen)
        for _, rows, batches in answers:
            if len(batches) != _BATCHES or {index for batch in batches for index in batch} != set(range(len(rows))):
                work.session.reject()
        return answers

    seen = _CASES.observe(probe)
    if not any(one.length or one.rows for one in seen):
        raise NotStarted("add", "The buffer stays empty, whatever is added.")
    if failure := _CASES.counterexample(probe, seen, lambda case, one: _flaw(case, one) is None):
        mistake, what = _flaw(*failure) or ("", "")
        function = "__len__" if mistake == "buffer.length" else "add" if mistake in _OF_ADDING else "sample"
        yield work.finding(f"With {_CASES.describe(failure[0])}, {what}", function, mistake)
