"""The update of Q-learning or SARSA as a property, and the diagnosis of an update that breaks it."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from graders.grading.work import Evidence, NotStarted, Work
from graders.rules.formulas import Explanation, fitted_formula, known_formula
from graders.rules.properties import number, numbers
from graders.rules.transitions import Effect, Transition, follows_rule, transitions
from reports.model import Finding

Entry = tuple[bool, int]  # whether it is in the other state's row, and its action

_FLAWS = {
    "integers": ("table.integers", "Storing 0.25 in the table and reading it back gives 0."),
    "shared-rows": ("table.shared-rows", "Storing a value for one state also changes it for another."),
}
_WRONG_ENTRIES: dict[str, Callable[[Transition], list[Entry]]] = {
    "Q[s′][a]": lambda case: [(not case.stays, case.action)],
    "Q[s′][a′]": lambda case: [] if case.next_action is None else [(not case.stays, case.next_action)],
    "Q[s][a′]": lambda case: [] if case.next_action is None else [(False, case.next_action)],
    "Q[s][0], whatever the action was": lambda case: [(False, 0)],
    "the last entry of Q[s], whatever the action was": lambda case: [(False, len(case.here) - 1)],
    "the entry of the best action in s, whatever the action was": lambda case: _best(case.here, False),
    "the entry in s of the action that is best in s′": lambda case: _best(case.next_row, False),
    "the entry of the best action in s′": lambda case: _best(case.next_row, not case.stays),
    "the entry of a neighbouring action": lambda case: [(False, (case.action + by) % len(case.here)) for by in (-1, 1)],
    "all of Q[s]": lambda case: [(False, action) for action in range(len(case.here))],
}


@dataclass(frozen=True)
class OwnConstants:
    """Which constants an update may use in place of the alpha and gamma that it is handed."""

    alpha: Callable[[float], bool] = lambda value: False
    gamma: Callable[[float], bool] = lambda value: False
    are_declared: bool = False  # then 0 and 1 count too. Otherwise those mean that a term is missing


def declared_constants(work: Work) -> OwnConstants:
    """An update that reads GAMMA, and not its parameter, learns exactly the same. So does one with a constant alpha."""

    def declared() -> tuple[list[float], float]:
        return work.session.call("declared_constants", returns=tuple[list[float], float])

    return OwnConstants(
        alpha=lambda used: all(math.isclose(used, alpha, abs_tol=1e-3) for alpha in declared()[0]),
        gamma=lambda used: math.isclose(used, declared()[1], abs_tol=1e-3),
        are_declared=True,
    )


def effects(work: Work, cases: list[Transition]) -> list[Effect]:
    seen = work.session.each("updates", cases, returns=Effect)
    if any(len(row) != len(case.here) for case, effect in zip(cases, seen, strict=True) for row in effect[:2]):
        work.session.reject()
    return seen


def check_update(
    work: Work,
    actions: int,
    own: OwnConstants,
    function: str = "update",
    *,
    alpha: float | None = None,
    sarsa: bool = False,
) -> Iterator[Evidence]:
    """The rule on steps that do not end the episode. Give `alpha` if the update works out its own, and this is it."""
    steps = transitions(actions, alpha, sarsa)
    seen = steps.observe(lambda cases: effects(work, cases))
    strays = work.session.call("stray_writes", returns=int)
    if not any(effect.changes(case) for case, effect in zip(steps.cases, seen, strict=True)):
        yield _nothing_stored(work, function, seen, strays)
        return
    if flaw := _FLAWS.get(work.session.call("table_flaw", returns=str)):
        yield work.finding(flaw[1], "new_table", flaw[0])
    if strays:
        yield work.finding(f"One update also changed {strays} entries of other states.", function, "update.wrong-entry")

    constants = _constants(work, actions, alpha, sarsa)
    inside = {name: value for name, value in constants.items() if 0 < value < 1}
    allowed = constants if own.are_declared else inside
    accepted = {name: value for name, value in allowed.items() if getattr(own, name)(value)}
    constants = inside | accepted

    def as_used(case: Transition) -> Transition:
        return case._replace(**accepted)  # type: ignore[arg-type]

    failure = steps.counterexample(
        lambda cases: effects(work, cases), seen, lambda case, effect: follows_rule(as_used(case), effect)
    )
    if failure:
        what = _account(as_used(failure[0]), failure[1])
        yield from _diagnosed(work, function, what, steps.cases, seen, constants, accepted)


def _nothing_stored(work: Work, function: str, seen: list[Effect], strays: int) -> Finding:
    if strays:
        what = "Q[s][a] never changes: the result is stored under some other key."
        return work.finding(what, function, "update.wrong-entry")
    if len({effect.returned for effect in seen}) > 1:
        raise NotStarted(function, f"{function} returns a number, but leaves the table as it was.", "update.not-stored")
    raise NotStarted(
        function,
        f"{function} leaves the table as it was. If you have written it, see that it stores its result.",
    )


def _constants(work: Work, actions: int, known_alpha: float | None, sarsa: bool) -> dict[str, float]:
    """The alpha or gamma that the update sticks to, whatever it is handed."""
    zeros, large = (0.0,) * actions, 64.0
    handed = ((0.25, 0.75), (0.625, 0.5))
    cases = [
        Transition(zeros, there, 0, reward, *rates, next_action=0 if sarsa else None)
        for rates in handed
        for there, reward in ((zeros, large), ((large,) * actions, 0.0))
    ]
    new = [effect.here[0] / large for effect in effects(work, cases)]
    alphas = new[0], new[2]
    if not all(alphas):
        return {}
    measured = {"alpha": alphas, "gamma": (new[1] / alphas[0], new[3] / alphas[1])}
    return {
        name: round(first, 6) + 0.0
        for name, (first, second) in measured.items()
        if abs(first - second) < 1e-3 and 0 <= first <= 1 and not (known_alpha and name == "alpha")
    }


def _account(case: Transition, effect: Effect) -> str:
    target, new = f"Q[s][{case.action}]", effect.here[case.action]
    if effect.changes(case).keys() <= {(False, case.action)}:
        outcome = "Yours stayed" if new == case.old else "Yours became"
        return f"With {case.text()},\n{target} should become {number(case.expected)}. {outcome} {number(new)}."
    other = (
        ""
        if effect.there == list(case.there)
        else f" and {'another state’s row' if case.stays else 'Q[s′]'} = {numbers(effect.there)}"
    )
    return (
        f"With {case.text()},\nonly {target} may change, to {number(case.expected)}. "
        f"Yours left Q[s] = {numbers(effect.here)}{other}."
    )


def _diagnosed(
    work: Work,
    function: str,
    what: str,
    cases: list[Transition],
    seen: list[Effect],
    constants: dict[str, float],
    accepted: dict[str, float],
) -> Iterator[Finding]:
    changes = [effect.changes(case) for case, effect in zip(cases, seen, strict=True)]
    if any(changed.keys() - {(False, case.action)} for case, changed in zip(cases, changes, strict=True)):
        fits = (
            text
            for text, entries in _WRONG_ENTRIES.items()
            if all(c.keys() <= {*entries(case)} for case, c in zip(cases, changes, strict=True))
        )
        yield work.finding(
            f"{what}\nIt writes to {next(fits, 'entries other than Q[s][a]')}.",
            function,
            "update.wrong-entry",
        )
        written = [
            (case, value)
            for case, changed in zip(cases, changes, strict=True)
            if len(changed) == 1
            for value in changed.values()
        ]
        if len(written) > len(cases) // 2:
            found = known_formula([case for case, _ in written], [value for _, value in written])
            yield from (
                _named(work, function, "The value that it writes is wrong as well.", found)
                if found and found.mistakes
                else ()
            )
        return
    new = [effect.here[case.action] for case, effect in zip(cases, seen, strict=True)]
    if not any(map(math.isfinite, new)):
        yield work.finding(what, function, "update.not-finite")
        return
    found = _explain([case._replace(**constants) for case in cases], new, known_formula)  # type: ignore[arg-type]
    if found:
        for name in sorted(constants.keys() - accepted.keys()):
            found.mistakes.append(f"update.{name}-ignored")
            what += f"\nIt uses {name} = {number(constants[name])}, whatever {name} it is given."
    yield from _named(work, function, what, found or _explain(cases, new, fitted_formula))


def _explain(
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
    slips = {
        "update.self-loop-skipped": [case.old for case, _ in staying],
        "update.reads-after-writing": found.predict([_half_updated(case) for case, _ in staying]).tolist(),
    }
    for mistake, values in slips.items():
        if all(abs(value - slipped) <= case.tolerance for (case, value), slipped in zip(staying, values, strict=True)):
            return Explanation([*found.mistakes, mistake], None, None)
    return None


def _half_updated(case: Transition) -> Transition:
    """As seen by an update that scales the entry by 1 − alpha, and only then reads the next state's row."""
    row = tuple(value * (1 - case.alpha) if action == case.action else value for action, value in enumerate(case.here))
    return case._replace(there=row, stays=False)


def _named(work: Work, function: str, what: str, found: Explanation | None) -> Iterator[Finding]:
    first, *others = found.mistakes if found and found.mistakes else [""]
    yield work.finding(what, function, first, formula=found.formula if found else None)
    for mistake in others:
        yield work.finding("The same update has another mistake.", function, mistake)


def _best(row: tuple[float, ...], is_other: bool) -> list[Entry]:
    return [(is_other, action) for action, value in enumerate(row) if value == max(row)]
