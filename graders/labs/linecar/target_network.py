"""The target network: its own weights, which trail the online network's."""

import math
from collections.abc import Iterator

from hypothesis import strategies as st

from graders.author import Evidence, Finding, Formula, Property, Student, number

from . import probes
from .network_probes import Blend, Networks, Weights

_FROM_0_TO_1 = Blend(target=0, online=1, tau=0.25)
_CALLS = 300  # enough for an effect on every hundredth call
_CALLS_IF_IDLE = 5000  # half of those in a whole run
_CALLS_A_MESSAGE = 100
_WEIGHT = st.sampled_from([0.0, 1.0, 2.0, -1.0, 4.0])
_CASES = Property(
    st.builds(Blend, _WEIGHT, _WEIGHT, st.sampled_from([0.25, 0.1, 0.01])),
    lambda case: (
        f"every target weight {number(case.target)}, every online weight {number(case.online)} and tau = {case.tau}"
    ),
)


def _near(got: float, wanted: float) -> bool:
    return math.isclose(got, wanted, abs_tol=1e-5)


def _all(target: float, online: float) -> Weights:
    return Weights(target, target, online, online)


def _are(after: Weights, target: float, online: float) -> bool:
    return all(map(_near, after, _all(target, online)))


def _blended(case: Blend) -> float:
    return (1 - case.tau) * case.target + case.tau * case.online


def _partly_updated(case: Blend) -> Weights:
    least, greatest = sorted([case.target, _blended(case)])
    return Weights(least, greatest, case.online, case.online)


def _keeps_online(case: Blend, after: Weights) -> bool:
    return _near(after.least_online, case.online) and _near(after.greatest_online, case.online)


def _wording(case: Blend, after: Weights) -> str:
    became = " to ".join(dict.fromkeys([number(after.least), number(after.greatest)]))
    what = f"With {_CASES.describe(case)}, the target's should become {number(_blended(case))}. Yours became {became}."
    if not _keeps_online(case, after):
        changed = after.greatest_online if _near(after.least_online, case.online) else after.least_online
        what += f" The online network's became {number(changed)}."
    return what


_SOFT_UPDATE = Formula(
    _CASES,
    lambda case: _all(_blended(case), case.online),
    mistakes={
        "target.is-online": lambda case: _all(case.online, case.online),
        "target.tau-reversed": lambda case: _all(_blended(case._replace(tau=1 - case.tau)), case.online),
        "target.old-weights-kept": lambda case: _all(case.target + case.tau * case.online, case.online),
        "target.partly-updated": _partly_updated,
    },
    agree=lambda _, after, wanted: all(map(_near, after, wanted)),
    wording=_wording,
)


def target_network(student: Student) -> Iterator[Evidence]:
    """the target network trails the online one"""
    networks = student.create(Networks)
    if networks.share_weights():
        what = "The network that new_target gives shares its weights with the online one."
        yield student.finding(what, "new_target", "target.is-online")
        return
    if not networks.are_equal():
        what = "The network that new_target gives has other weights than the online one."
        yield student.finding(what, "new_target", "target.not-a-copy", cost=0.5)
    if uneven := _uneven_calls(student, networks):
        yield uneven
    else:
        yield from _check_blend(student, networks)


def _uneven_calls(student: Student, networks: Networks) -> Finding | None:
    """The same arguments, call after call, have to give the same weights."""
    series: list[Weights] = []
    most = _CALLS_IF_IDLE if student.is_attempted("soft_update") else _CALLS
    while len(series) < _CALLS or (len(series) < most and all(_are(after, 0, 1) for after in series)):
        series += networks.soft_updates([_FROM_0_TO_1] * _CALLS_A_MESSAGE)
    calls = [call for call, after in enumerate(series, 1) if not all(map(_near, after, series[0]))]
    if not calls or not all(map(math.isfinite, series[0])):
        return None
    other = series[calls[0] - 1]
    what = (
        f"With {_CASES.describe(_FROM_0_TO_1)}, "
        f"the target's should become {number(_blended(_FROM_0_TO_1))} at every call. "
        f"Yours became {number(series[0].greatest)} at call 1, and {number(other.greatest)} at call {calls[0]}."
    )
    if any(_are(after, 1, 1) for after in series):
        return student.finding(what, "soft_update", "target.periodic-copy")
    if any(_are(after, 0, 1) for after in series):
        return student.finding(what, "soft_update", "target.skips-calls")
    return student.finding(what, "soft_update", "calls.depend-on-earlier")


def _fixed_tau(networks: Networks) -> float | None:
    """The tau that soft_update sticks to, whatever it is handed."""
    forth, back = networks.soft_updates([Blend(0, 1, 0.25), Blend(1, 0, 0.125)])
    tau = round(forth.least, 6)
    return tau if 0 < tau < 1 and _are(forth, tau, 1) and _are(back, 1 - tau, 0) else None


def _has_other_shares(networks: Networks, seen: list[Weights]) -> bool:
    """Whether it takes some share of each network."""
    of_target = networks.soft_updates([Blend(1, 0, case.tau) for case in _CASES.cases])
    of_online = networks.soft_updates([Blend(0, 1, case.tau) for case in _CASES.cases])
    return all(
        _are(after, kept.least * case.target + taken.least * case.online, case.online)
        for case, after, kept, taken in zip(_CASES.cases, seen, of_target, of_online, strict=True)
    )


def _check_blend(student: Student, networks: Networks) -> Iterator[Finding]:
    seen = _CASES.observe(networks.soft_updates)
    if all(_are(after, case.target, case.online) for case, after in zip(_CASES.cases, seen, strict=True)):
        what = "soft_update leaves the target network as it was."
        yield student.without_effect("soft_update", what, "target.never-changes")
    elif tau := _fixed_tau(networks):
        if not math.isclose(tau, student.probe(probes.declared, "TAU")):
            what = f"soft_update moves the target network a share of {number(tau)}, whatever tau it is given."
            yield student.finding(what, "soft_update", "target.tau-ignored")
    elif failure := _CASES.counterexample(networks.soft_updates, seen, _keeps_online):
        yield student.finding(_wording(*failure), "soft_update", "target.online-changed")
    else:
        for finding in _SOFT_UPDATE.check(student, "soft_update", networks.soft_updates, seen):
            if not finding.mistake and _has_other_shares(networks, seen):
                finding = student.renamed(finding, "target.wrong-shares", cost=1)
            yield finding
