"""The target network: its own weights, which trail the online network's."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hypothesis import strategies as st

from graders.checks.attempts import is_attempted, without_effect
from graders.checks.properties import Property, number
from graders.engine.student import Evidence, Student
from reports.model import Finding


class Case(NamedTuple):
    target: float
    online: float
    tau: float

    @property
    def blend(self) -> float:
        return (1 - self.tau) * self.target + self.tau * self.online


class Weights(NamedTuple):
    least: float  # of the target network
    greatest: float
    least_online: float
    greatest_online: float

    def are(self, target: float, online: float) -> bool:
        return all(map(_near, self, (target, target, online, online)))


def _near(got: float, wanted: float) -> bool:
    return math.isclose(got, wanted, abs_tol=1e-5)


_WEIGHT = st.sampled_from([0.0, 1.0, 2.0, -1.0, 4.0])
_CASES = Property(
    st.builds(Case, _WEIGHT, _WEIGHT, st.sampled_from([0.25, 0.1, 0.01])),
    lambda case: (
        f"every target weight {number(case.target)}, every online weight {number(case.online)} and tau = {case.tau}"
    ),
)
_MISTAKES: dict[str, Callable[[Case, Weights], bool]] = {
    "target.is-online": lambda c, after: after.are(c.online, c.online),
    "target.tau-reversed": lambda c, after: after.are(c._replace(tau=1 - c.tau).blend, c.online),
    "target.old-weights-kept": lambda c, after: after.are(c.target + c.tau * c.online, c.online),
    "target.online-changed": lambda c, after: (
        c.target == c.online or c.online == 0 or not _near(after.least_online, c.online)
    ),
    "target.partly-updated": lambda c, after: all(
        map(_near, after, [*sorted([c.target, c.blend]), c.online, c.online])
    ),
}


_FROM_0_TO_1 = Case(0, 1, 0.25)
_CALLS = 300  # enough for an effect on every hundredth call
_CALLS_IF_IDLE = 5000  # half of those in a whole run
_CALLS_A_MESSAGE = 100


def _updated(student: Student, cases: list[Case]) -> list[Weights]:
    return student.session.each("soft_updates", cases, returns=Weights)


def check_target_network(student: Student) -> Iterator[Evidence]:
    is_shared, is_equal = student.session.call("new_target_facts", returns=tuple[bool, bool])
    if is_shared:
        what = "The network that new_target gives shares its weights with the online one."
        yield student.finding(what, "new_target", "target.is-online")
        return
    if not is_equal:
        what = "The network that new_target gives has other weights than the online one."
        yield student.finding(what, "new_target", "target.not-a-copy", cost=0.5)
    if uneven := _uneven_calls(student):
        yield uneven
    else:
        yield from _check_blend(student)


def _uneven_calls(student: Student) -> Finding | None:
    """The same arguments, call after call, have to give the same weights."""
    series: list[Weights] = []
    most = _CALLS_IF_IDLE if is_attempted(student, "soft_update") else _CALLS
    while len(series) < _CALLS or (len(series) < most and all(after.are(0, 1) for after in series)):
        series += _updated(student, [_FROM_0_TO_1] * _CALLS_A_MESSAGE)
    calls = [call for call, after in enumerate(series, 1) if not all(map(_near, after, series[0]))]
    if not calls or not all(map(math.isfinite, series[0])):
        return None
    other = series[calls[0] - 1]
    what = (
        f"With {_CASES.describe(_FROM_0_TO_1)}, the target's should become {number(_FROM_0_TO_1.blend)} at every call. "
        f"Yours became {number(series[0].greatest)} at call 1, and {number(other.greatest)} at call {calls[0]}."
    )
    if any(after.are(1, 1) for after in series):
        return student.finding(what, "soft_update", "target.periodic-copy")
    if any(after.are(0, 1) for after in series):
        return student.finding(what, "soft_update", "target.skips-calls")
    return student.finding(what, "soft_update", "calls.depend-on-earlier")


def _fixed_tau(student: Student) -> float | None:
    """The tau that soft_update sticks to, whatever it is handed."""
    forth, back = _updated(student, [Case(0, 1, 0.25), Case(1, 0, 0.125)])
    tau = round(forth.least, 6)
    return tau if 0 < tau < 1 and forth.are(tau, 1) and back.are(1 - tau, 0) else None


def _has_other_shares(student: Student, seen: list[Weights]) -> bool:
    """Whether it takes some share of each network."""
    of_target = _updated(student, [Case(1, 0, case.tau) for case in _CASES.cases])
    of_online = _updated(student, [Case(0, 1, case.tau) for case in _CASES.cases])
    return all(
        after.are(kept.least * case.target + taken.least * case.online, case.online)
        for case, after, kept, taken in zip(_CASES.cases, seen, of_target, of_online, strict=True)
    )


def _check_blend(student: Student) -> Iterator[Finding]:
    def probe(cases: list[Case]) -> list[Weights]:
        return _updated(student, cases)

    seen = _CASES.observe(probe)
    if all(after.are(case.target, case.online) for case, after in zip(_CASES.cases, seen, strict=True)):
        what = "soft_update leaves the target network as it was."
        yield without_effect(student, "soft_update", what, "target.never-changes")
        return
    if tau := _fixed_tau(student):
        if not math.isclose(tau, student.session.call("declared", "TAU", returns=float)):
            what = f"soft_update moves the target network a share of {number(tau)}, whatever tau it is given."
            yield student.finding(what, "soft_update", "target.tau-ignored")
        return
    mistake = next((id for id, explains in _MISTAKES.items() if all(map(explains, _CASES.cases, seen))), "")

    def holds(case: Case, after: Weights) -> bool:
        hides_the_mistake = mistake == "target.online-changed" and _near(after.least_online, case.online)
        return after.are(case.blend, case.online) or hides_the_mistake

    if failure := _CASES.counterexample(probe, seen, holds):
        case, after = failure
        became = " to ".join(dict.fromkeys(map(number, after[:2])))
        what = f"With {_CASES.describe(case)}, the target's should become {number(case.blend)}. Yours became {became}."
        if not _near(after.least_online, case.online):
            what += f" The online network's became {number(after.least_online)}."
        if not mistake and _has_other_shares(student, seen):
            mistake = "target.wrong-shares"
        yield student.finding(what, "soft_update", mistake)
