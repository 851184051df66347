"""Where the rocket's update gets its alpha from. Any schedule will do, if it goes by the entry's own visits."""

import math
from collections.abc import Iterator

from msgspec import Struct, field

from graders.grading.work import Evidence, Work
from graders.rules.properties import number
from graders.rules.step_sizes import VISITS, after_other_visits, alike, changed_by_history, listed
from reports.model import Note


class Steps(Struct):
    """An entry's first step sizes, after each history; then alpha(0), alpha(1), alpha(2) and gamma as declared."""

    nothing: list[float]
    other_action: list[float] = field(name="other action")
    other_state: list[float] = field(name="other state")
    time: list[float]
    declared: list[float]
    gamma: tuple[float]


def check_step_size(work: Work, *, rule_holds: bool) -> Iterator[Evidence]:
    steps = work.session.call("step_sizes", VISITS, returns=Steps)
    usual, [gamma] = steps.nothing, steps.gamma
    if not usual or not all(map(math.isfinite, usual)):
        return
    histories = (
        (steps.time, "3,000 ticks in which it was not visited", "update.alpha-from-clock"),
        *after_other_visits(steps.other_state, steps.other_action),
    )
    if found := changed_by_history(work, usual, histories):
        yield found
        return
    if not rule_holds:
        return
    what = f"Repeated visits to one entry have the step sizes {listed(usual)}"
    is_stuck = max(usual) - min(usual) < 1e-9 and any(alike(usual[:1], [alpha]) for alpha in steps.declared)
    if not all(0 < size <= 1 + 1e-6 for size in usual):
        yield work.finding(f"{what}.", "alpha", "update.alpha-out-of-range")
    elif is_stuck and len(set(steps.declared)) > 1:
        yield work.finding(
            f"{what}, although your alpha(n) gives {listed(steps.declared)} for n = 0, 1, 2.",
            "update",
            "update.visits-not-counted",
        )
    if not 0 <= gamma <= 1:
        yield work.finding(
            f"GAMMA_DISCOUNT_FACTOR is {number(gamma)}.",
            "GAMMA_DISCOUNT_FACTOR",
            "update.gamma-out-of-range",
            cost=0,
        )
    elif gamma < 0.7:
        yield Note(
            "update.small-gamma",
            f"With gamma = {gamma:g}, the controller looks only {1 / (1 - gamma):.0f} decisions ahead.",
        )
