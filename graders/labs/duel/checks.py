"""The checks of the duel lab."""

import math
from collections.abc import Iterator

from environments.duel.physics import (
    ACTIONS,
    DRAW,
    GUARD,
    LOST,
    LUNGE,
    MAX_TICKS,
    ONGOING,
    PLACES,
    POSES,
    REACH,
    VIEWS,
    WINDUP,
    WON,
    View,
)
from graders.author import Evidence, Note, Student, number
from graders.author.tabular import StateEnumeration, Tabular

from .experiment import Fencing
from .probes import DuelProbes

_TABLE = Tabular(DuelProbes, len(ACTIONS))
_IN_REACH = range(1, REACH + 1)
# A bout only ends within reach.
_STEPS = [
    *((outcome, distance) for outcome in (WON, LOST, DRAW) for distance in _IN_REACH),
    *((ONGOING, distance) for distance in range(1, PLACES)),
]


def _must_differ(one: View, other: View) -> bool:
    """Whatever else a state merges, it has to show the warning and the opening."""
    return one[0] <= REACH and ((one[1] == WINDUP and other[1] != WINDUP) or (one[1] == LUNGE and other[1] == GUARD))


def state(student: Student) -> Iterator[Evidence]:
    """encode shows the fencer what it has to react to"""

    def describe(seen: View) -> str:
        distance, pose = seen
        return f"distance = {distance}, pose = {pose} ({POSES[pose]})"

    states = StateEnumeration(student, student.shared(DuelProbes), "encode", VIEWS, describe)
    if useless := states.useless():
        yield useless
    elif pair := states.confused(_must_differ):
        is_blind = all(state == states.states[distance, GUARD] for (distance, _), state in states.states.items())
        yield student.finding(states.sharing(*pair), "encode", "state.pose-unseen" if is_blind else "state.shared-key")
    elif states.goes_by(lambda seen: seen[1]):
        yield Note(
            "state.distance-unused", "Your state leaves out the distance, so your fencer also strikes at the air."
        )


def rewards(student: Student) -> Iterator[Evidence]:
    """reward pays most for winning"""
    probes = student.shared(DuelProbes)
    paid = dict(zip(_STEPS, probes.rewards(_STEPS), strict=True))

    def said(step: tuple[str, int]) -> str:
        return f"reward({step[0]!r}, {step[1]}) is {number(paid[step])}"

    if not any(paid.values()):
        student.require_attempt("reward", "reward returns 0 for every outcome.")
    if broken := [step for step, value in paid.items() if not math.isfinite(value)]:
        yield student.finding(f"{said(broken[0])}.", "reward", "reward.not-finite")
        return
    for outcome in (LOST, DRAW, ONGOING):
        for distance in _IN_REACH:
            win = (WON, distance)
            other = (outcome, distance)
            what = f"{said(win)}, and {said(other)}."
            if paid[other] > paid[win]:
                yield student.finding(what, "reward", "reward.inverted" if outcome == LOST else "reward.peak-elsewhere")
                return
            if outcome == LOST and paid[other] == paid[win]:
                yield student.finding(what, "reward", "reward.win-like-loss")
                return
    best = max(_STEPS, key=paid.__getitem__)
    if best[0] != WON:
        yield student.finding(f"{said((WON, REACH))}, and {said(best)}.", "reward", "reward.peak-elsewhere")
    # Where steps cost something, a win that costs the same is still worth having: it ends the costs.
    elif all(paid[WON, distance] == paid[ONGOING, distance] >= 0 for distance in _IN_REACH):
        yield student.finding(
            f"{said((WON, REACH))}, and {said((ONGOING, REACH))}.", "reward", "reward.win-like-waiting"
        )
    elif all(paid[WON, distance] == paid[DRAW, distance] > paid[ONGOING, distance] for distance in _IN_REACH):
        yield student.finding(f"{said((WON, REACH))}, and {said((DRAW, REACH))}.", "reward", "reward.win-like-draw")
    elif paid[waiting_step := max(((ONGOING, distance) for distance in range(1, PLACES)), key=paid.__getitem__)] > 0:
        _, gamma = probes.declared_constants()
        waiting = sum(paid[waiting_step] * gamma**step for step in range(MAX_TICKS)) if 0 <= gamma <= 1 else 0.0
        if waiting > paid[best]:
            what = (
                f"{said(waiting_step)}. With gamma = {number(gamma)}, waiting out a bout there "
                f"is then worth {waiting:.3g}, and {said(best)}."
            )
            yield student.finding(what, "reward", "reward.waiting-pays-more")
            return
        yield Note(
            "reward.paid-to-wait",
            "Some steps pay although nobody is hit, which gives the fencer a reason to put off winning.",
        )


select = _TABLE.select
explore = _TABLE.explore
update = _TABLE.update


def terminal(student: Student) -> Iterator[Evidence]:
    """update treats a hit as the end"""
    return _TABLE.terminal(student)


learning = Fencing
