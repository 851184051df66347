"""The state, tried on two drives that are mirror images: the same straight line, and a skid to either side."""

import math
from collections.abc import Iterator

from environments.linecar.floors import CENTRED, Readings
from environments.linecar.learner import LONGEST_STATE
from environments.linecar.line import Line
from environments.linecar.physics import FORWARD, Drive, Skid, Track
from environments.linecar.scene import side_by_side
from graders.grading.work import Evidence, NotStarted, Work
from graders.rules.properties import numbers
from reports.figures import Replay, replay
from reports.model import Note

_STEPS = 12  # ten along the line, and two of the skid
_LARGE = 50
_MIRRORED = ((1, "needs a left turn"), (-1, "needs a right turn"))


def _skidding(side: int) -> Drive:
    return Drive(Track(Line([600j, 750 + 600j, 1500 + 600j]), (Skid(420, side),)))


def _history(side: int) -> list[Readings]:
    drive = _skidding(side)
    return [drive.readings, *(drive.move(FORWARD).readings for _ in range(_STEPS))]


def _two_moments() -> Replay:
    drives, moments = [(_skidding(side), need) for side, need in _MIRRORED], []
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


def check_state(work: Work) -> Iterator[Evidence]:
    left, right = (_history(side) for side, _ in _MIRRORED)
    lost, aside = left[-1], left[-2]
    histories = [left, right, [lost] * len(left), [aside] * len(left), [*left[:-1], CENTRED], right[::-1], left[::-1]]
    seen = work.session.each("states", histories, returns=list[list[float]])
    if any(len(states) != len(left) or not all(0 < len(s) <= LONGEST_STATE for s in states) for states in seen):
        work.session.reject()
    every = [state for states in seen for state in states]
    if all(state == every[0] for state in every):
        raise NotStarted("make_state", "make_state gives the same state, whatever the readings are.")
    if broken := [state for state in every if not all(map(math.isfinite, state))]:
        yield work.finding(f"One state was {numbers(broken[0])}.", "make_state", "state.not-finite")
        return
    if other := next(((n, s) for states in seen for n, s in enumerate(states, 1) if len(s) != len(every[0])), None):
        what = (
            f"With one entry in the history, the state has {len(every[0])} numbers. "
            f"With {other[0]}, it has {len(other[1])}."
        )
        yield work.finding(what, "make_state", "state.length-changes")
        return

    lost_left, lost_right, long_lost, long_aside, found_again, *_ = (states[-1] for states in seen)
    if lost_left == lost_right:
        if seen[0] == seen[1] and seen[5] == seen[6]:
            mistake = "state.sides-alike"
        elif lost_left == found_again == seen[0][-3] and lost_left != long_aside:
            mistake = "state.oldest-readings"
        else:
            mistake = "state.no-history" if lost_left == long_lost else ""
        what = (
            f"One car read {numbers(aside)} and then {numbers(lost)}, so the line is to its left.\n"
            f"Another read {numbers(right[-2])} and then {numbers(lost)}, so the line is to its right.\n"
            f"They need opposite turns, but both have the state {numbers(lost_left)}."
        )
        yield work.finding(what, "make_state", mistake)
        yield _two_moments()
    elif lost_left == found_again and seen[0][-2] == seen[1][-2]:
        what = f"After the same earlier readings, {numbers(lost)} and {numbers(CENTRED)} give the same state."
        yield work.finding(what, "make_state", "state.newest-missing")
    if (largest := max(abs(value) for state in every for value in state)) > _LARGE:
        yield Note(
            "state.unscaled", f"Your state holds numbers up to {largest:.4g}. A network learns sooner from 0 to 1."
        )
