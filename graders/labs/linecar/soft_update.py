"""The target network: its own weights, which trail the online network's."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hypothesis import strategies as st

from graders.grading.work import Evidence, NotStarted, Work
from graders.rules.properties import Property, number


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
    "target.online-changed": lambda c, after: c.target == c.online or not _near(after.least_online, c.online),
    "target.partly-updated": lambda c, after: all(
        map(_near, after, [*sorted([c.target, c.blend]), c.online, c.online])
    ),
}


def check_target_network(work: Work) -> Iterator[Evidence]:
    def probe(cases: list[Case]) -> list[Weights]:
        return work.session.each("soft_updates", cases, returns=Weights)

    if work.session.call("target_is_online", returns=bool):
        what = "The network that new_target gives shares its weights with the online one."
        yield work.finding(what, "new_target", "target.is-online")
        return
    seen = _CASES.observe(probe)
    if all(after.are(case.target, case.online) for case, after in zip(_CASES.cases, seen, strict=True)):
        raise NotStarted("soft_update", "soft_update leaves the target network as it was.", "target.never-changes")
    if failure := _CASES.counterexample(probe, seen, lambda case, after: after.are(case.blend, case.online)):
        case, after = failure
        became = " to ".join(dict.fromkeys(map(number, after[:2])))
        what = f"With {_CASES.describe(case)}, the target's should become {number(case.blend)}. Yours became {became}."
        if not _near(after.least_online, case.online):
            what += f" The online network's became {number(after.least_online)}."
        named = (id for id, explains in _MISTAKES.items() if all(map(explains, _CASES.cases, seen)))
        yield work.finding(what, "soft_update", next(named, ""))
