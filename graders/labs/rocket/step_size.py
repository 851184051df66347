"""Where the rocket's update gets its alpha from. Any schedule will do, if it goes by the entry's own visits."""

import math
from collections.abc import Iterator

from graders.author import Evidence, Finding, Note, Student, number
from graders.author.tabular import StepSizes

from . import update_probes

_MANY_VISITS = 250


def check_step_size(student: Student, *, rule_holds: bool) -> Iterator[Evidence]:
    steps = student.probe(update_probes.step_sizes, StepSizes.VISITS)
    usual = StepSizes(steps.after_nothing)
    if not usual.sizes or not all(map(math.isfinite, usual.sizes)):
        return
    more = (
        (steps.after_waiting, "3,000 ticks in which it was not visited", "update.alpha-from-clock"),
        (steps.after_same_action, "50 visits to the same action in another state", "update.visits-of-another-state"),
    )
    if found := usual.changed_by_history(student, steps.after_other_state, steps.after_other_action, more):
        yield found
        return
    if not rule_holds:
        return
    yield from _over_many_visits(student, steps.declared)
    gamma = steps.gamma
    if not 0 <= gamma <= 1:
        what = f"GAMMA_DISCOUNT_FACTOR is {number(gamma)}."
        yield student.finding(what, "GAMMA_DISCOUNT_FACTOR", "update.gamma-out-of-range", cost=0)
    elif gamma < 0.7:
        text = f"With gamma = {gamma:g}, the controller looks only {1 / (1 - gamma):.0f} decisions ahead."
        yield Note("update.small-gamma", text)


def _over_many_visits(student: Student, declared: list[float]) -> Iterator[Finding]:
    sizes, asked = student.probe(update_probes.many_visits, _MANY_VISITS)
    if len(sizes) != _MANY_VISITS:
        student.reject()
    what = f"Repeated visits to one entry have the step sizes {StepSizes(sizes)}"
    is_stuck = max(sizes) - min(sizes) < 1e-9 and len(set(declared)) > 1
    if is_stuck and len(set(asked)) == 1:
        what += f", since update calls alpha({number(asked[0])}) at every one of {_MANY_VISITS} visits."
        yield student.finding(what, "update", "update.visits-not-counted")
    elif not all(0 < size <= 1 + 1e-6 for size in sizes[: StepSizes.VISITS]):
        yield student.finding(f"{what}.", "alpha", "update.alpha-out-of-range")
    elif is_stuck and any(StepSizes(sizes[:1]).are([alpha]) for alpha in (1.0, *declared[:2])):
        what += f", although your alpha(n) gives {StepSizes(declared[:3])} for n = 1, 2, 3."
        yield student.finding(what, "update", "update.visits-not-counted")
    elif outside := [visit for visit, size in enumerate(sizes) if not -1e-6 <= size <= 1 + 1e-6]:
        what += f". After {outside[0]} of them, it is {sizes[outside[0]]:.3g}."
        yield student.finding(what, "alpha", "update.alpha-out-of-range")
    elif skipped := [visit for visit, size in enumerate(sizes[:-1]) if size == 0 and sizes[visit + 1] > 0]:
        what += f". After {skipped[0]} of them, one leaves the entry as it was."
        yield student.finding(what, "update", "update.visits-skipped")
    elif sizes[-1] > 1.2 * sizes[0] and sizes == sorted(sizes):
        yield student.finding(f"{what}, and later {sizes[-1]:.3g}.", "alpha", "update.alpha-rises")
