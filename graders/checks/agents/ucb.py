"""Upper confidence bounds: the bonus once every arm has been pulled, and the first pull of each."""

import math
from collections.abc import Callable, Iterator
from random import Random

from graders.checks.agents.stubs import unless_not_started
from graders.checks.properties import Property, number, numbers
from graders.engine.hooks import sent
from graders.engine.student import Student
from graders.sandbox.guest.agent_probes import AgentProbes, Standing, TestedAgent
from graders.sandbox.host.faults import Fault
from reports.model import Finding

Bonus = Callable[[float, float, float], float]  # of (c, the pulls of all arms, the pulls of this one)
Score = Callable[[Standing, int], float]

_TIE = 2e-3  # scores this close count as tied, so that a tiny number added to the counts does no harm
# Gaps between two estimates, as shares of the gap between their bonuses. They lie between the known wrong bonuses.
_GAPS = (-6, -1.2, -0.8, -0.1, 0.02, 0.2, 0.45, 0.6, 0.68, 0.75, 0.88, 0.96, 1.06, 1.15, 1.3, 1.5, 1.8, 2.5, 5)


def _bonus(c: float, t: float, n: float) -> float:
    return c * math.sqrt(math.log(t) / n)


def _plus(*bonuses: Bonus) -> list[Score]:
    """The estimate plus each bonus. t may count the pulls so far, or the coming one too."""

    def score(bonus: Bonus, extra: int) -> Score:
        return lambda case, arm: case.values[arm] + bonus(case.c, sum(case.counts) + extra, case.counts[arm])

    return [score(bonus, extra) for bonus in bonuses for extra in (0, 1)]


def _with_t(bonus: Bonus, *times: Callable[[Standing, int], float]) -> list[Score]:
    def score(time: Callable[[Standing, int], float], extra: int) -> Score:
        return lambda case, arm: case.values[arm] + bonus(case.c, time(case, arm) + extra, case.counts[arm])

    return [score(time, extra) for time in times for extra in (0, 1)]


def _mistakes(bonus: Bonus) -> dict[str, list[Score]]:
    def of_right_scores(change: Callable[[float, float], float]) -> list[Score]:
        """`change` is given the estimate and the right bonus."""
        return [
            lambda case, arm, right=right: change(case.values[arm], right(case, arm) - case.values[arm])  # type: ignore[misc]
            for right in _plus(bonus)
        ]

    return {
        "ucb.no-bonus": _plus(lambda c, t, n: 0),
        "ucb.bonus-only": of_right_scores(lambda value, extra: extra),
        "ucb.bonus-subtracted": of_right_scores(lambda value, extra: value - extra),
        "ucb.bonus-multiplied": of_right_scores(lambda value, extra: value * extra),
        "select.worst-action": of_right_scores(lambda value, extra: -value - extra),
        "ucb.c-ignored": _plus(
            lambda c, t, n: bonus(1, t, n), lambda c, t, n: bonus(2, t, n), lambda c, t, n: bonus(math.sqrt(2), t, n)
        ),
        "ucb.c-misplaced": [
            *_plus(lambda c, t, n: bonus(math.sqrt(c), t, n), lambda c, t, n: bonus(1 / c, t, n)),
            *_plus(lambda c, t, n: c + bonus(1, t, n), lambda c, t, n: bonus(c * c, t, n)),
        ],
        "ucb.other-constant": _plus(
            lambda c, t, n: bonus(c * math.sqrt(2), t, n), lambda c, t, n: bonus(c / math.sqrt(2), t, n)
        ),
        "ucb.log-base": _plus(
            lambda c, t, n: bonus(c / math.sqrt(math.log(2)), t, n),
            lambda c, t, n: bonus(c / math.sqrt(math.log(10)), t, n),
        ),
        "ucb.no-log": _plus(lambda c, t, n: c * math.sqrt(t / n), lambda c, t, n: c * math.sqrt(1 / n)),
        "ucb.no-root": _plus(
            lambda c, t, n: c * bonus(1, t, n) ** 2,
            lambda c, t, n: c * bonus(1, t, n) ** 2 / 2,  # x ** 1 / 2
        ),
        "ucb.brackets": _plus(
            lambda c, t, n: bonus(c, t, 1) / n,
            lambda c, t, n: c * math.log(t) / math.sqrt(n),
            lambda c, t, n: c * math.sqrt(math.log(t / n)),
        ),
        "ucb.count-off-by-one": _plus(lambda c, t, n: bonus(c, t, n + 1)),
        "ucb.upside-down": _plus(
            lambda c, t, n: c * math.sqrt(math.log(n) / t),
            lambda c, t, n: c * math.sqrt(n / math.log(t)),
            lambda c, t, n: bonus(c, t, 1 / n),
            lambda c, t, n: c * math.sqrt(n / t),
        ),
        "ucb.wrong-t": _with_t(
            bonus,
            lambda case, arm: case.counts[arm],
            lambda case, arm: len(case.counts),
            lambda case, arm: max(case.counts),
            lambda case, arm: 2,
        ),
    }


def _cases(bonus: Bonus) -> Property[Standing]:
    """One arm is well known and looks better. The gap between the two lies on either side of the gap in the bonus.

    No estimate is 0, which some code takes for an untried arm. That is for `check_untried` to find.
    """
    cases = [
        Standing(values=[1.0, 1.0 + gap], counts=counts, c=c)
        for c in (1.0, 2.0)
        for counts in ([1, 4], [1, 9])
        for gap in (0.25, 0.5, 1.0, 1.5, 2.0, 4.0, -0.5)
    ]
    random = Random(0)
    for counts, c in [([1, 3], 0.5), ([2, 30], 2.0), ([1, 6, 12], 3.0), ([5, 20, 3, 8], 0.25), ([3, 9, 2], 1.5)] * 2:
        counts = random.sample(counts, len(counts))
        bonuses = [bonus(c, sum(counts), pulls) for pulls in counts]
        for share in _GAPS:
            level = random.choice((-20.5, 0.125, 3.5))
            values = [round(level + share * (max(bonuses) - own), 2) or 0.01 for own in bonuses]
            cases.append(Standing(values=values, counts=counts, c=c))
    return Property(cases, lambda case: f"Q = {numbers(case.values)}, N = {case.counts} and c = {number(case.c)}")


def _is_best(score: Score, case: Standing, arm: int) -> bool:
    return score(case, arm) >= max(score(case, other) for other in range(len(case.values))) - _TIE


def _probes(student: Student, agent: TestedAgent) -> AgentProbes:
    """An earlier check that lists the same function is the update's. The choice may go by what that update keeps."""
    related = [check for check in student.lab.settings.listed if {*check.textbook} & {*student.check.textbook}]
    own = [name for check in related for name in check.textbook]
    update_hangs = any(check.id in student.substitutions.avoid for check in related)
    return student.create(AgentProbes, sent(agent), own, update_hangs)


def check_bonus(student: Student, agent: TestedAgent, function: str, *, bonus: Bonus = _bonus) -> Iterator[Finding]:
    """The settings are `arms` and `c`. The usual bonus is c·√(ln t / n)."""
    probes = _probes(student, agent)
    cases = _cases(bonus)
    with unless_not_started(student, function):
        seen = cases.observe(lambda some: probes.bounded_choices(function, some))
    if any(arm not in range(len(case.values)) for case, (arm, _) in zip(cases.cases, seen, strict=True)):
        student.reject()
    choices = [(case, arm) for case, (arm, _) in zip(cases.cases, seen, strict=True)]
    right = _plus(bonus)
    if wrong := [(case, arm) for case, arm in choices if not any(_is_best(score, case, arm) for score in right)]:
        case, arm = wrong[0]
        scores = [round(right[0](case, other), 3) for other in range(len(case.values))]
        what = (
            f"With {cases.describe(case)}, the estimates plus their bonuses are {numbers(scores)}.\n"
            f"It should choose arm {scores.index(max(scores))}. Yours chose arm {arm}."
        )
        student.require_attempt(function, what)
        fitting = (
            mistake
            for mistake, forms in _mistakes(bonus).items()
            if any(all(_is_best(form, *choice) for choice in choices) for form in forms)
        )
        yield student.finding(what, function, next(fitting, ""))
    for case, (_, is_unchanged) in zip(cases.cases, seen, strict=True):
        if not is_unchanged:
            what = f"With {cases.describe(case)}, {function} changed the estimates or the counts."
            yield student.finding(what, function, "choice.changes-table")
            return


def check_untried(student: Student, agent: TestedAgent, function: str) -> Iterator[Finding]:
    """The agent plays its own first pulls, so it may take the arms in any order. The settings are as for the bonus."""
    probes = _probes(student, agent)
    for arms, reward in ((3, 10.0), (2, 1.0), (5, 2.0), (4, -5.0), (3, 0.0)):
        start = f"With {arms} arms, c = 1 and a reward of {number(reward)} for every pull"
        try:
            with unless_not_started(student, function):
                pulled = probes.first_choices(function, 1.0, [reward] * arms)
        except Fault as fault:
            if fault.kind != "exception":
                raise
            # If it raises there too, then untried arms are not the cause.
            probes.bounded_choices(function, [Standing(values=[1.0, 2.0], counts=[1, 4], c=1.0)])
            fault.context = f"{start}, while an arm had not been pulled yet:"
            yield student.renamed(student.finding_for(fault), "ucb.untried-not-first", cost=1)
            return
        if sorted(pulled) != list(range(arms)):
            what = f"{start}, its first {arms} choices were {pulled}. Each arm should be among them."
            student.require_attempt(function, what)
            yield student.finding(what, function, "ucb.untried-not-first" if reward else "ucb.zero-taken-for-untried")
            return
