"""The state, tried on two drives that are mirror images: the same straight line, and a skid to either side."""

import math
from collections.abc import Iterator

from environments.linecar.floors import CENTRED, Readings
from environments.linecar.learner import LONGEST_STATE
from environments.linecar.line import Line
from environments.linecar.physics import FORWARD, Drive, Skid, Track
from environments.linecar.scene import side_by_side
from graders.author import Evidence, Fault, Finding, Note, Student, numbers
from graders.author.figures import Replay, replay

from . import probes

State = list[float]

_STEPS = 12  # ten along the line, and two of the skid
_LARGE = 50
_MIRRORED = ((1, "needs a left turn"), (-1, "needs a right turn"))


def _skidding(side: int) -> Drive:
    return Drive(Track(Line([600j, 750 + 600j, 1500 + 600j]), (Skid(420, side),)))


def _history(side: int) -> list[Readings]:
    drive = _skidding(side)
    return [drive.readings, *(drive.move(FORWARD).readings for _ in range(_STEPS))]


def _two_moments() -> Replay:
    drives = [(_skidding(side), need) for side, need in _MIRRORED]
    moments = []
    captions = ("Both cars are on the line.", "They skid, to opposite sides.", "Now their readings are the same.")
    for step in range(1, _STEPS + 1):
        for drive, _ in drives:
            drive.step(FORWARD)
        if step >= _STEPS - 2:
            headed = [(drive, need if step == _STEPS else "") for drive, need in drives]
            moments.append((side_by_side(headed), captions[step - _STEPS + 2]))
    return replay(
        "Two moments with one state",
        [moments[-1], *moments],
        1,
        "The floor under the sensors, and their readings. Play it to see how the cars got there.",
    )


def _states(student: Student, histories: list[list[Readings]]) -> list[list[State]]:
    """The state after each step of each history."""
    seen = student.probe(probes.states, histories)
    for history, states in zip(histories, seen, strict=True):
        if len(states) != len(history) or not all(0 < len(state) <= LONGEST_STATE for state in states):
            student.reject()
    return seen


def _steps_that_count(student: Student, usual: Readings, other: Readings) -> set[int]:
    """How many steps ago `other` readings, among the `usual` ones, make a difference to the state."""
    changed = [[other if step == _STEPS - ago else usual for step in range(_STEPS + 1)] for ago in range(_STEPS + 1)]
    plain, *others = (states[-1] for states in _states(student, [[usual] * (_STEPS + 1), *changed]))
    return {ago for ago, state in enumerate(others) if state != plain}


def state(student: Student) -> Iterator[Evidence]:
    """make_state remembers which side the line is on"""
    left, right = _history(1), _history(-1)
    try:
        seen = _states(student, [left, right, right[::-1], left[::-1], [left[-1]] * len(left)])
    except Fault as fault:
        yield _named_exception(student, fault)
        return
    every = [state for states in seen for state in states]
    if all(state == every[0] for state in every):
        what = f"make_state gives {numbers(every[0])}, whatever the readings are."
        yield student.without_effect("make_state", what, "state.constant")
        return
    if broken := [state for state in every if not all(map(math.isfinite, state))]:
        yield student.finding(f"One state was {numbers(broken[0])}.", "make_state", "state.not-finite")
        return
    if changing := _changing_length(student, seen):
        yield changing
        return
    yield from _what_it_sees(student, left, right)
    if (largest := max(abs(value) for state in every for value in state)) > _LARGE:
        yield Note(
            "state.unscaled", f"Your state holds numbers up to {largest:.4g}. A network learns sooner from 0 to 1."
        )


def _named_exception(student: Student, fault: Fault) -> Finding:
    if fault.kind == "exception" and "ZeroDivisionError" in fault.message:
        return student.renamed(student.finding_for(fault), "state.not-finite", cost=1)
    if fault.kind == "exception" and student.probe(probes.takes_a_long_history):
        fault.context = "With the short history of an episode's first steps:"
        return student.renamed(student.finding_for(fault), "state.needs-a-long-history", cost=1)
    raise fault


def _changing_length(student: Student, seen: list[list[State]]) -> Finding | None:
    first = len(seen[0][0])
    for states in seen:
        for entries, state in enumerate(states, 1):
            if len(state) != first:
                what = f"With one entry in the history, the state has {first} numbers. "
                what += f"With {entries}, it has {len(state)}."
                return student.finding(what, "make_state", "state.length-changes")
    return None


def _what_it_sees(student: Student, left: list[Readings], right: list[Readings]) -> Iterator[Evidence]:
    lost = left[-1]
    # A state that takes every second reading may see the side one step later.
    after_left, after_right = _states(student, [[*left, lost], [*right, lost]])
    sees_left, sees_middle, sees_right = (
        _steps_that_count(student, lost, one) for one in (left[-2], CENTRED, right[-2])
    )
    steps = sees_left | sees_middle | sees_right
    if after_left[-2:] == after_right[-2:]:
        what = (
            f"One car read {numbers(left[-2])} and then {numbers(lost)}, so the line is to its left.\n"
            f"Another read {numbers(right[-2])} and then {numbers(lost)}, so the line is to its right.\n"
            f"They need opposite turns, but both have the state {numbers(after_left[-2])}."
        )
        yield student.finding(what, "make_state", _why_the_side_is_lost(student, left, right, steps))
        yield _two_moments()
    elif steps and 0 not in steps:
        what = f"After the same earlier readings, {numbers(lost)} and {numbers(CENTRED)} give the same state."
        yield student.finding(what, "make_state", "state.newest-missing")
    elif bool(sees_left) != bool(sees_right):
        unseen = right[-2] if sees_left else left[-2]
        what = f"The readings {numbers(unseen)} give the same state as {numbers(lost)}, at any place in the history."
        yield student.finding(what, "make_state", "state.sensor-missing", cost=0.5)
    else:
        yield from _carried_over(student, left, right)


def _why_the_side_is_lost(student: Student, left: list[Readings], right: list[Readings], steps: set[int]) -> str:
    always_left, always_right = _states(student, [[left[-2]] * len(left), [right[-2]] * len(right)])
    if always_left[-1] == always_right[-1]:
        return "state.sides-alike"
    if steps <= {0}:
        return "state.no-history"
    return "state.oldest-readings" if _STEPS in steps else "state.skips-readings"


def _carried_over(student: Student, left: list[Readings], right: list[Readings]) -> Iterator[Finding]:
    """An episode's first state must not depend on the episode before it."""
    start = [CENTRED]
    _, first, _, again, _, other = _states(student, [left, start, left, start, right, start])
    if first == again and first != other:
        what = (
            f"With the history [{numbers(CENTRED)}], the state was {numbers(first[0])} after one episode, "
            f"and {numbers(other[0])} after another."
        )
        yield student.finding(what, "make_state", "state.carried-over", cost=0.5)
