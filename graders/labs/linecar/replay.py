"""The replay buffer, tried at every fill level.

Transition n has the states n and −n, action n mod 3 and reward n + ½; every fourth one ends its episode.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from graders.checks.attempts import without_effect
from graders.checks.properties import number
from graders.engine.student import Evidence, Student
from graders.sandbox.host.faults import Fault
from reports.model import Finding

_BATCHES = 80  # of 4 from 10, they miss a given transition with a chance of 10⁻¹⁴


class Trial(NamedTuple):
    """Transitions are added to one buffer, and after some of them it is sampled."""

    capacity: int
    asked: int
    sampled: list[int]  # how many have been added by then

    def held(self, added: int) -> range:
        return range(max(added - self.capacity, 0) + 1, added + 1)

    def describe(self, added: int) -> str:
        return f"With a capacity of {self.capacity}, {added} added, and sample({self.asked})"


_EVERY_LEVEL = Trial(10, 4, list(range(4, 24)))
_ALL_IT_HOLDS = Trial(6, 6, [6, 7, 12, 13])
_LONG = Trial(11, 5, [99, 100, 101, 201, 257])
_WRAPPED = Trial(10, 4, [15])
_ROOMY = Trial(300, 4, [300])


class Row(NamedTuple):
    state: float
    action: int
    reward: float
    next_state: float
    terminated: bool


class Level(NamedTuple):
    added: int
    length: int
    length_after_sampling: int
    kept: list[int]  # the transitions that could be found inside the buffer
    rows: list[Row]  # the different ones that it gave
    batches: list[list[int]]  # indexes into the rows


class Flaw(NamedTuple):
    mistake: str
    function: str
    what: str


def check_buffer(student: Student) -> Iterator[Evidence]:
    for trial in (_EVERY_LEVEL, _ALL_IT_HOLDS, _LONG):
        levels, fault = _levels(student, trial)
        if not fault and not any(level.length or level.kept for level in levels):
            yield without_effect(student, "add", "The buffer stays empty, whatever is added.", "buffer.stores-nothing")
            return
        if finding := _first_finding(student, trial, levels):
            yield finding
            return
        if fault:
            yield _named_exception(student, trial, len(levels) + 1, fault)
            return
    if length := student.session.call("length_of_a_new_buffer", _LONG.capacity, returns=int):
        what = f"After one buffer has been filled, a new one has the length {length}."
        yield student.finding(what, "__init__", "buffer.shared", cost=0.5)


def _levels(student: Student, trial: Trial, batches: int = _BATCHES) -> tuple[list[Level], Fault | None]:
    """Each level up to the first exception, and that exception."""
    student.restart()
    levels: list[Level] = []
    try:
        for level in student.session.stream(
            "fill_levels", trial.capacity, trial.asked, batches, trial.sampled, yields=Level
        ):
            indexes = {index for batch in level.batches for index in batch}
            if level.added != len(levels) + 1 or not indexes <= set(range(len(level.rows))):
                student.session.reject()
            levels.append(level)
    except Fault as fault:
        if fault.kind not in ("exception", "answer"):
            raise
        return levels, fault
    if len(levels) != max(trial.sampled):
        student.session.reject()
    return levels, None


def _first_finding(student: Student, trial: Trial, levels: list[Level]) -> Finding | None:
    for level in levels:
        if flaw := _flaw(trial, level, levels):
            if flaw.mistake in ("buffer.wrong-one-dropped", "buffer.never-sampled"):
                flaw = _unless_caused_by_sampling(student, trial, level.added, flaw)
            return student.finding(f"{trial.describe(level.added)}, {flaw.what}", flaw.function, flaw.mistake)
    return None


def _unless_caused_by_sampling(student: Student, trial: Trial, added: int, flaw: Flaw) -> Flaw:
    levels, fault = _levels(student, trial._replace(sampled=[added]))
    if fault or _flaw(trial, levels[-1], levels):
        return flaw
    return Flaw("buffer.sampling-changes", "sample", f"{flaw.what} That happens only if it was sampled earlier too.")


def _named_exception(student: Student, trial: Trial, added: int, fault: Fault) -> Finding:
    """Some mistakes raise at one fill level, and show what they are at another."""
    fault.context = f"{trial.describe(added)}:"
    found = student.finding_for(fault)
    if added == trial.capacity + 1 and any(function == "add" for _, _, function in fault.frames):
        return student.renamed(found, "buffer.no-wrap", cost=1)
    levels, again = _levels(student, _WRAPPED)
    if not again:
        if finding := _first_finding(student, _WRAPPED, levels):
            return finding
        if added < trial.capacity:
            return student.renamed(found, "buffer.empty-slots", cost=1)
    levels, again = _levels(student, _ROOMY, batches=1)
    if not again and (flaw := _wrong_batch_size(_ROOMY, levels[-1])):
        return student.finding(f"{_ROOMY.describe(len(levels))}, {flaw.what}", flaw.function, flaw.mistake)
    if not again and added < trial.capacity:
        return student.renamed(found, "buffer.empty-slots", cost=1)
    return found


def _flaw(trial: Trial, level: Level, levels: list[Level]) -> Flaw | None:
    """The first thing that is wrong at this level. The other `levels` help to name it."""
    if level.length_after_sampling != level.length:
        what = f"len() was {level.length} before sampling, and {level.length_after_sampling} after it."
        return Flaw("buffer.sampling-changes", "sample", what)
    return (
        _wrong_length(trial, level, levels)
        or _wrong_rows(trial, level, levels)
        or _wrong_batch_size(trial, level)
        or _wrong_picks(trial, level)
    )


def _wrong_length(trial: Trial, level: Level, levels: list[Level]) -> Flaw | None:
    held = trial.held(level.added)
    if level.length == len(held):
        return None
    what = f"len() is {level.length}, and should be {len(held)}."

    def lengths_are(count: Callable[[int], int]) -> bool:
        return all(one.length == min(count(one.added), trial.capacity) for one in levels[: trial.capacity // 2])

    if lengths_are(lambda added: 2 * added):
        return Flaw("buffer.stored-twice", "add", f"{what} It grows by two with each transition.")
    if level.added == 4 and lengths_are(lambda added: added + added // 4):
        return Flaw("buffer.stored-twice", "add", f"{what} It grows by two with a transition that terminated.")
    if level.added == 4 and lengths_are(lambda added: added - added // 4):
        return Flaw("buffer.endings-dropped", "add", f"{what} It does not grow with a transition that terminated.")
    if level.length > trial.capacity and len(level.kept) > trial.capacity:
        return Flaw("buffer.never-forgets", "add", what)
    if any(one.kept for one in levels) and level.length < len(held) and len(level.kept) < len(held):
        return Flaw("buffer.drops-early", "add", what)
    if any(map(_is_blank, level.rows)):
        what += " It gave a transition of zeros, which was never added."
    return Flaw("buffer.length", "__len__", what)


def _whole(n: int) -> Row:
    return Row(n, n % 3, n + 0.5, -n, n % 4 == 0)


def _is_blank(row: Row) -> bool:
    return row.state == row.next_state == row.reward == 0


def _as_used(row: Row) -> Row:
    """Nothing follows a step that terminated, so its next state may be anything."""
    return row._replace(next_state=0) if row.terminated else row


# What a mistake makes of a transition. The first that explains every row is named.
_CHANGES: list[tuple[str, str, Callable[[Row], Row]]] = [
    ("buffer.flag-inverted", "terminated comes back inverted", lambda row: row._replace(terminated=not row.terminated)),
    ("buffer.aliased", "the state comes back equal to the next state", lambda row: row._replace(state=row.next_state)),
    (
        "buffer.part-changed",
        "the next state comes back equal to the state",
        lambda row: row._replace(next_state=row.state),
    ),
    (
        "buffer.parts-swapped",
        "the state and the next state come back in each other's place",
        lambda row: row._replace(state=row.next_state, next_state=row.state),
    ),
    (
        "buffer.parts-swapped",
        "the action and the reward come back in each other's place",
        lambda row: row._replace(action=int(row.reward), reward=row.action),
    ),
    (
        "buffer.rewards-rounded",
        "a reward of 1.5 comes back as 1",
        lambda row: row._replace(reward=int(row.reward)),
    ),
    (
        "buffer.states-rounded",
        "a state between 0 and 1 comes back as 0",
        lambda row: row._replace(state=0, next_state=0),
    ),
]


def _wrong_rows(trial: Trial, level: Level, levels: list[Level]) -> Flaw | None:
    added = [_whole(n) for n in range(1, level.added + 1)]
    rows = set(map(_as_used, level.rows))
    strange = [row for row in level.rows if _as_used(row) not in map(_as_used, added)]
    if not strange:
        return None
    if any(map(_is_blank, strange)):
        return Flaw("buffer.empty-slots", "sample", "it gave a transition of zeros, which was never added.")
    for mistake, what, change in _CHANGES:
        if rows <= {_as_used(change(row)) for row in added}:
            return Flaw(mistake, "add", f"{what}.")
    whole = next((one for one in added if one.state == strange[0].state), None)
    if whole is None:
        is_right_when_full = any(
            one.added == trial.capacity and one.rows and not _wrong_rows(trial, one, []) for one in levels
        )
        if is_right_when_full:
            return Flaw("buffer.empty-slots", "sample", "it gave a transition that was never added.")
        return Flaw("buffer.part-changed", "add", "it gave a state that was never added.")
    return _changed_part(strange[0], whole, level.rows, added)


def _changed_part(row: Row, whole: Row, rows: list[Row], added: list[Row]) -> Flaw:
    parts = ("action", "reward", "terminated", "next_state")
    part = next(name for name in parts if getattr(row, name) != getattr(whole, name))
    got, put = getattr(row, part), getattr(whole, part)
    what = f"the state of transition {row.state:g} came back with another {part} than was added with it"
    if part == "terminated":
        what += f": {got} for {put}"
    elif part != "next_state":
        what += f": {number(got)} for {number(put)}"
    # Misaligned parts are all genuine, only not each other's. A part that never varies was lost, not misplaced.
    given = {getattr(one, part) for one in rows}
    if len(given) > 1 and given <= {0, *(getattr(one, part) for one in added)}:
        return Flaw("buffer.misaligned", "sample", f"{what}.")
    return Flaw("buffer.part-changed", "add", f"{what}.")


def _wrong_batch_size(trial: Trial, level: Level) -> Flaw | None:
    if sizes := {len(batch) for batch in level.batches} - {trial.asked}:
        return Flaw("buffer.batch-size", "sample", f"it gave {min(sizes)} transitions.")
    return None


def _wrong_picks(trial: Trial, level: Level) -> Flaw | None:
    if not level.batches:
        return None
    held = trial.held(level.added)
    batches = [[int(level.rows[index].state) for index in batch] for batch in level.batches]
    given = {number for batch in batches for number in batch}
    if given == {level.added}:
        what = "every transition that it gave was the newest one."
        if level.kept == [level.added]:
            return Flaw("buffer.aliased", "add", what)
        return Flaw("buffer.newest-only", "sample", what)
    if stale := sorted(given - set(held)):
        what = f"it gave transition {stale[0]}, though only {held[0]} to {held[-1]} should be left."
        return Flaw("buffer.never-forgets" if len(level.kept) > len(held) else "buffer.wrong-one-dropped", "add", what)
    if all(len(set(batch)) == 1 for batch in batches):
        return Flaw("buffer.one-repeated", "sample", f"each batch held one transition, such as {batches[0]}.")
    if trial.asked < len(held) or len(set(batches[0])) < trial.asked:
        if len(set(map(frozenset, batches))) == 1:
            return Flaw(
                "buffer.unshuffled", "sample", f"all {_BATCHES} batches held the same transitions, {batches[0]}."
            )
        if all((second - first) % len(held) == 1 for batch in batches for first, second in pairwise(batch)):
            what = f"all {_BATCHES} batches held consecutive transitions, such as {batches[0]}."
            return Flaw("buffer.unshuffled", "sample", what)
    if missed := sorted(set(held) - given):
        what = f"transition {missed[0]} was in none of {_BATCHES} batches."
        if level.kept and missed[0] not in level.kept:
            return Flaw("buffer.wrong-one-dropped", "add", what)
        return Flaw("buffer.never-sampled", "sample", what)
    return None
