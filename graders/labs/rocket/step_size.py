"""Where the rocket's update gets its alpha from. Any schedule will do, if it goes by the entry's own visits."""

import math
from collections.abc import Iterator

from msgspec import Struct, field

from graders.checks.properties import number
from graders.checks.step_sizes import VISITS, after_other_visits, alike, changed_by_history, listed
from graders.engine.student import Evidence, Student
from reports.model import Finding, Note

_MANY_VISITS = 250


class Steps(Struct):
    """An entry's first step sizes, after each history; then alpha(n) for n = 1, 2, 3 and 1,000, and gamma."""

    nothing: list[float]
    other_action: list[float] = field(name="other action")
    other_state: list[float] = field(name="other state")
    same_action: list[float] = field(name="same action")
    time: list[float]
    declared: list[float]
    gamma: tuple[float]


def check_step_size(student: Student, *, rule_holds: bool) -> Iterator[Evidence]:
    steps = student.session.call("step_sizes", VISITS, returns=Steps)
    usual = steps.nothing
    [gamma] = steps.gamma
    if not usual or not all(map(math.isfinite, usual)):
        return
    histories = (
        (steps.time, "3,000 ticks in which it was not visited", "update.alpha-from-clock"),
        *after_other_visits(steps.other_state, steps.other_action),
        (steps.same_action, "50 visits to the same action in another state", "update.visits-of-another-state"),
    )
    if found := changed_by_history(student, usual, histories):
        yield found
        return
    if not rule_holds:
        return
    yield from _over_many_visits(student, steps.declared)
    if not 0 <= gamma <= 1:
        yield student.finding(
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


def _over_many_visits(student: Student, declared: list[float]) -> Iterator[Finding]:
    sizes, asked = student.session.call("many_visits", _MANY_VISITS, returns=tuple[list[float], list[float]])
    if len(sizes) != _MANY_VISITS:
        student.session.reject()
    what = f"Repeated visits to one entry have the step sizes {listed(sizes)}"
    is_stuck = max(sizes) - min(sizes) < 1e-9 and len(set(declared)) > 1
    if is_stuck and len(set(asked)) == 1:
        what += f", since update calls alpha({number(asked[0])}) at every one of {_MANY_VISITS} visits."
        yield student.finding(what, "update", "update.visits-not-counted")
    elif not all(0 < size <= 1 + 1e-6 for size in sizes[:VISITS]):
        yield student.finding(f"{what}.", "alpha", "update.alpha-out-of-range")
    elif is_stuck and any(alike(sizes[:1], [alpha]) for alpha in (1.0, *declared[:2])):
        what += f", although your alpha(n) gives {listed(declared[:3])} for n = 1, 2, 3."
        yield student.finding(what, "update", "update.visits-not-counted")
    elif outside := [visit for visit, size in enumerate(sizes) if not -1e-6 <= size <= 1 + 1e-6]:
        what += f". After {outside[0]} of them, it is {sizes[outside[0]]:.3g}."
        yield student.finding(what, "alpha", "update.alpha-out-of-range")
    elif skipped := [visit for visit, size in enumerate(sizes[:-1]) if size == 0 and sizes[visit + 1] > 0]:
        what += f". After {skipped[0]} of them, one leaves the entry as it was."
        yield student.finding(what, "update", "update.visits-skipped")
    elif sizes[-1] > 1.2 * sizes[0] and sizes == sorted(sizes):
        yield student.finding(f"{what}, and later {sizes[-1]:.3g}.", "alpha", "update.alpha-rises")
