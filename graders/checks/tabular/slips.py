"""Explains an update that follows a formula on some steps only."""

from collections.abc import Callable

from graders.checks.tabular.transitions import Transition
from graders.checks.tabular.update_formulas import Explanation


def explain(
    cases: list[Transition],
    new: list[float],
    method: Callable[[list[Transition], list[float]], Explanation | None],
) -> Explanation | None:
    """Explain all the cases; failing that, the steps that move, plus a known slip on those that stay."""
    if found := method(cases, new):
        return found
    moving = [index for index, case in enumerate(cases) if not case.stays]
    found = method([cases[index] for index in moving], [new[index] for index in moving])
    if not found or not found.predict:
        return None
    staying = [(case, value) for case, value in zip(cases, new, strict=True) if case.stays]
    slips = [
        ("update.self-loop-skipped", [case.old for case, _ in staying]),
        ("update.reads-after-writing", found.predict([_half_updated(case, 0.0) for case, _ in staying]).tolist()),
        ("update.reads-after-writing", found.predict([_half_updated(c, c.reward) for c, _ in staying]).tolist()),
        ("update.self-loop-as-end", found.predict([_without_future(case) for case, _ in staying]).tolist()),
    ]
    for mistake, values in slips:
        if all(abs(value - slipped) <= case.tolerance for (case, value), slipped in zip(staying, values, strict=True)):
            shown_by: dict[str, Callable[[Transition], bool]] = dict.fromkeys(found.mistakes, _moves)
            shown_by[mistake] = lambda case: case.stays
            return Explanation([*found.mistakes, mistake], None, None, shown_by)
    return None


def _moves(case: Transition) -> bool:
    return not case.stays


def _half_updated(case: Transition, reward: float) -> Transition:
    """As seen by an update that moves the entry towards this reward, and only then reads the next state's row."""
    row = list(case.here)
    row[case.action] += case.alpha * (reward - case.old)
    return case._replace(there=tuple(row), stays=False)


def _without_future(case: Transition) -> Transition:
    return case._replace(there=(0.0,) * len(case.here), stays=False)


def known_exceptions(cases: list[Transition], new: list[float]) -> Explanation | None:
    """For an update that follows the rule on some cases: what all the others have in common."""
    pairs = list(zip(cases, new, strict=True))
    wrong = [(case, value) for case, value in pairs if not abs(value - case.expected) <= case.tolerance]
    lowest, highest = min(new), max(new)
    patterns: dict[str, Callable[[Transition, float], bool]] = {
        "update.some-steps-skipped": lambda case, value: value == case.old,
        "update.rounded": lambda case, value: value == round(value, 2) and abs(value - case.expected) < 0.051,
        "update.clipped": lambda case, value: value == min(highest, max(lowest, case.expected)),
        "update.reward-taken-for-end": lambda case, value: (
            abs(value - case._replace(terminated=True).expected) <= case.tolerance and case.reward <= 0
        ),
        "update.zero-taken-for-unseen": lambda case, value: 0 in (case.old, *case.next_row),
    }
    for mistake, fits in patterns.items():
        if len(wrong) < len(cases) and all(fits(case, value) for case, value in wrong):
            return Explanation([mistake], None, None)
    return None
