"""Where the rocket's update gets its alpha from. Any schedule will do, if it goes by the entry's own visits."""

import math
from collections.abc import Iterator

from msgspec import Struct, field

from graders.grading.work import Evidence, Work
from graders.rules.properties import number
from reports.model import Note

_VISITS = 4


class Steps(Struct):
    """An entry's first step sizes, after each history; then alpha(0), alpha(1), alpha(2) and gamma as declared."""

    nothing: list[float]
    other_action: list[float] = field(name="other action")
    other_state: list[float] = field(name="other state")
    time: list[float]
    declared: list[float]
    gamma: tuple[float]


def check_step_size(work: Work, *, rule_holds: bool) -> Iterator[Evidence]:
    steps = work.session.call("step_sizes", _VISITS, returns=Steps)
    usual, [gamma] = steps.nothing, steps.gamma
    if not usual or not all(map(math.isfinite, usual)):
        return
    for after, history, mistake in (
        (steps.time, "3,000 ticks in which it was not visited", "update.alpha-from-clock"),
        (steps.other_state, "50 visits to another state", "update.alpha-from-clock"),
        (steps.other_action, "50 visits to another action in the same state", "update.visits-per-state"),
    ):
        if not _alike(usual, after):
            what = (
                f"An entry's first steps have the sizes {_listed(usual)}.\nAfter {history}, they are {_listed(after)}."
            )
            yield work.finding(what, "update", mistake)
            return
    if not rule_holds:
        return
    what = f"Repeated visits to one entry have the step sizes {_listed(usual)}"
    is_stuck = max(usual) - min(usual) < 1e-9 and any(_alike(usual[:1], [alpha]) for alpha in steps.declared)
    if not all(0 < size <= 1 + 1e-6 for size in usual):
        yield work.finding(f"{what}.", "alpha", "update.alpha-out-of-range")
    elif is_stuck and len(set(steps.declared)) > 1:
        yield work.finding(
            f"{what}, although your alpha(n) gives {_listed(steps.declared)} for n = 0, 1, 2.",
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


def _alike(first: list[float], second: list[float]) -> bool:
    return len(first) == len(second) and all(
        math.isclose(a, b, rel_tol=1e-5) for a, b in zip(first, second, strict=True)
    )


def _listed(sizes: list[float]) -> str:
    return ", ".join(f"{size:.3g}" for size in sizes[:_VISITS])
