"""The update of Q-learning or SARSA as a property, and the diagnosis of an update that breaks it."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from graders.checks.properties import Property, number, numbers
from graders.checks.tabular.slips import explain, known_exceptions
from graders.checks.tabular.table import StudentTable
from graders.checks.tabular.transitions import Transition, follows_rule, transitions
from graders.checks.tabular.update_formulas import Explanation, fitted_formula, known_formula
from graders.engine.student import Evidence
from graders.sandbox.guest.tabular.table_probes import Effect
from graders.sandbox.host.faults import Fault
from reports.model import Finding

Entry = tuple[bool, int]  # whether it is in the other state's row, and its action

_REPEATS = 256  # enough to meet whatever happens only every hundredth call, twice


class _Flaw(NamedTuple):
    mistake: str
    what: str
    cost: float = 1.0


_FLAWS = {
    "integers": _Flaw("table.integers", "Storing 0.25 in the table and reading it back gives 0."),
    "shared-rows": _Flaw("table.shared-rows", "Storing one value in the table also changes another."),
    "action-first": _Flaw(
        "table.action-first", "Your functions keep values at q[action][state]. That costs nothing.", 0
    ),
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


def declared_constants(table: StudentTable) -> OwnConstants:
    """An update that reads GAMMA, and not its parameter, learns exactly the same. So does one with a constant alpha."""
    declared = table.probes.declared_constants
    return OwnConstants(
        alpha=lambda used: all(math.isclose(used, alpha, abs_tol=1e-3) for alpha in declared()[0]),
        gamma=lambda used: math.isclose(used, declared()[1], abs_tol=1e-3),
        are_declared=True,
    )


def effects(table: StudentTable, cases: list[Transition]) -> list[Effect]:
    seen = table.probes.updates(cases)
    if any(len(row) != len(case.here) for case, effect in zip(cases, seen, strict=True) for row in effect[:2]):
        table.student.reject()
    return seen


def check_update(table: StudentTable, own: OwnConstants, function: str, alpha: float | None) -> Iterator[Evidence]:
    """The rule on steps that do not end the episode."""
    student = table.student
    plain_step = _plain_step(table, alpha)
    steps = transitions(table.actions, alpha, table.sarsa)
    seen = steps.observe(lambda cases: effects(table, cases))
    strays = table.probes.stray_writes()
    if not any(effect.changes(case) for case, effect in zip(steps.cases, seen, strict=True)):
        yield _nothing_stored(table, function, steps.cases, seen, strays)
        return
    if flaw := _FLAWS.get(table.probes.table_flaw()):
        yield student.finding(flaw.what, "new_table", flaw.mistake, cost=flaw.cost)
    if found := _depends_on_earlier_calls(table, function, plain_step):
        yield found
        return
    if strays:
        yield student.finding(
            f"One update also changed {strays} entries of other states.", function, "update.wrong-entry"
        )

    measured = _constants(table, alpha)
    inside = {name: value for name, value in measured.items() if 0 < value < 1}
    allowed = measured if own.are_declared else inside
    accepted = {name: value for name, value in allowed.items() if getattr(own, name)(value)}
    trial = _Trial(table, function, steps, seen, accepted)
    if all(map(trial.is_right, steps.cases, seen)):
        yield from trial.rounding(plain_step) or _first_step(table, function)
    else:
        yield from trial.diagnosis(inside | accepted)


def _plain_step(table: StudentTable, alpha: float | None) -> Transition:
    """A step on which no choice among the next values makes a difference."""
    return Transition(
        here=(1.0,) * table.actions,
        there=(2.0,) * table.actions,
        action=0,
        reward=4.0,
        alpha=alpha or 0.5,
        gamma=0.5,
        next_action=0 if table.sarsa else None,
    )


def _nothing_stored(
    table: StudentTable, function: str, cases: list[Transition], seen: list[Effect], strays: int
) -> Finding:
    student = table.student
    if strays:
        what = "Q[s][a] never changes: the result is stored under some other key."
        return student.finding(what, function, "update.wrong-entry")
    what = f"{function} leaves the table as it was."
    student.require_attempt(function, f"{what} If you have written it, see that it stores its result.")
    if len({effect.returned for effect in seen}) > 1:
        what = f"{function} returns a number, but leaves the table as it was."
    last_steps = [case._replace(terminated=True) for case in cases]
    if any(map(Effect.changes, effects(table, last_steps), last_steps)):
        what = f"{function} changes the table only when terminated is True."
        return student.finding(what, function, "update.only-at-the-end")
    return student.finding(what, function, "update.not-stored")


def _depends_on_earlier_calls(table: StudentTable, function: str, case: Transition) -> Finding | None:
    values = table.probes.updates_with_same_luck([case] * _REPEATS)
    for call, value in enumerate(values):
        if abs(value - values[0]) > case.tolerance:
            what = (
                f"It was called again and again with {case.text()}, and those values were put back each time.\n"
                f"Q[s][0] should always become the same. After some earlier calls, yours became {number(values[0])}, "
                f"and {call} {'call' if call == 1 else 'calls'} later {number(value)}."
            )
            return table.student.finding(what, function, "update.depends-on-earlier-calls")
    return None


def _first_step(table: StudentTable, function: str) -> Iterator[Finding]:
    student = table.student
    try:
        table.probes.first_update()
    except Fault as fault:
        fault.context = "With a new table, which has not met the next state yet:"
        if fault.kind != "exception":
            raise
        yield student.renamed(student.finding_for(fault), "update.unseen-state", cost=1)


def rates_used(table: StudentTable, handed_alpha: float, handed_gamma: float) -> tuple[float, float]:
    """The alpha and gamma that the update acts on, when it is handed these. Gamma is 0 if alpha is."""
    large = 64.0
    zeros = (0.0,) * table.actions
    next_action = 0 if table.sarsa else None
    nothing = Transition(zeros, zeros, 0, 0.0, handed_alpha, handed_gamma, next_action=next_action)
    cases = [nothing._replace(reward=large), nothing._replace(there=(large,) * table.actions)]
    alpha, alpha_times_gamma = (effect.here[0] / large for effect in effects(table, cases))
    return alpha, alpha_times_gamma / alpha if alpha else 0.0


def _constants(table: StudentTable, known_alpha: float | None) -> dict[str, float]:
    """The alpha or gamma that the update sticks to, whatever it is handed."""
    first = rates_used(table, 0.25, 0.75)
    second = rates_used(table, 0.625, 0.5)
    if not first[0] or not second[0]:
        return {}
    return {
        name: round(one, 6) + 0.0
        for name, one, other in zip(("alpha", "gamma"), first, second, strict=True)
        if abs(one - other) < 1e-3 and 0 <= round(one, 6) <= 1 and not (known_alpha and name == "alpha")
    }


def account(case: Transition, effect: Effect) -> str:
    """What the update should have done in this case, and what it did."""
    target = f"Q[s][{case.action}]"
    new = effect.here[case.action]
    if effect.changes(case).keys() <= {(False, case.action)}:
        outcome = "Yours stayed" if new == case.old else "Yours became"
        return f"With {case.text()},\n{target} should become {number(case.expected)}. {outcome} {number(new)}."
    other = ""
    if effect.there != list(case.there):
        other = f" and {'another state’s row' if case.stays else 'Q[s′]'} = {numbers(effect.there)}"
    return (
        f"With {case.text()},\nonly {target} may change, to {number(case.expected)}. "
        f"Yours left Q[s] = {numbers(effect.here)}{other}."
    )


@dataclass
class _Trial:
    """What an update did on every case, and the constants of its own that it may use."""

    table: StudentTable
    function: str
    steps: Property[Transition]
    seen: list[Effect]
    accepted: dict[str, float]

    def as_used(self, case: Transition) -> Transition:
        return case._replace(**self.accepted)  # type: ignore[arg-type]

    def is_right(self, case: Transition, effect: Effect) -> bool:
        return follows_rule(self.as_used(case), effect)

    def example(self, shows: Callable[[Transition, Effect], bool]) -> str:
        """The smallest failure that `shows` a particular mistake, or else the smallest of all."""
        probe = partial(effects, self.table)
        failure = self.steps.counterexample(
            probe, self.seen, lambda case, effect: self.is_right(case, effect) or not shows(self.as_used(case), effect)
        ) or self.steps.counterexample(probe, self.seen, self.is_right)
        assert failure
        return account(self.as_used(failure[0]), failure[1])

    def rounding(self, step: Transition) -> list[Finding]:
        """The tolerance of the usual cases would hide rounding to a few decimals."""
        zeros = (0.0,) * len(step.here)
        case = step._replace(here=zeros, there=zeros, reward=0.003)
        effect = effects(self.table, [case])[0]
        if math.isclose(effect.here[0], self.as_used(case).expected, rel_tol=0.4):
            return []
        return [self.table.student.finding(account(self.as_used(case), effect), self.function, "update.rounded")]

    def diagnosis(self, constants: dict[str, float]) -> Iterator[Finding]:
        cases = self.steps.cases
        if any(map(_writes_elsewhere, cases, self.seen)):
            yield from self._wrong_entries()
            return
        new = [effect.here[case.action] for case, effect in zip(cases, self.seen, strict=True)]
        flagged = [case._replace(terminated=True) for case in cases]
        if not any(map(math.isfinite, new)):
            found = Explanation(["update.not-finite"], None, None)
        elif all(map(self.is_right, cases, effects(self.table, flagged))):
            found = Explanation(["update.flag-inverted"], None, None)
        elif known := explain([case._replace(**constants) for case in cases], new, known_formula):  # type: ignore[arg-type]
            found = known
            found.mistakes += [f"update.{name}-ignored" for name in sorted(constants.keys() - self.accepted.keys())]
        else:
            found = (
                explain(cases, new, fitted_formula)
                or known_exceptions(list(map(self.as_used, cases)), new)
                or Explanation(self._unused_inputs(), None, None)
            )
        for position, mistake in enumerate(found.mistakes or [""]):
            shows = found.shown_by.get(mistake, lambda case: True)
            what = self.example(lambda case, _, shows=shows: shows(case))  # type: ignore[misc]
            name = mistake.removeprefix("update.").removesuffix("-ignored")
            if name in constants:
                what += f"\nIt uses {name} = {number(constants[name])}, whatever {name} it is given."
            if mistake == "update.flag-inverted":
                what += "\nWith terminated = True, it does what it should do here."
            yield self.table.student.finding(what, self.function, mistake, formula=None if position else found.formula)

    def _unused_inputs(self) -> list[str]:
        """For an update of no known form: what it has to depend on, and does not."""
        moving = [case for case in self.steps.cases if not case.stays]
        changed = {
            "update.future-ignored": [case._replace(there=tuple(value + 8 for value in case.there)) for case in moving],
            "update.reward-ignored": [case._replace(reward=case.reward + 8) for case in moving],
        }

        def results(cases: list[Transition]) -> list[list[float]]:
            return [effect.here for effect in effects(self.table, cases)]

        usual = results(moving)
        return [mistake for mistake, cases in changed.items() if results(cases) == usual]

    def _wrong_entries(self) -> Iterator[Finding]:
        changed = [(case, effect.changes(case)) for case, effect in zip(self.steps.cases, self.seen, strict=True)]
        fits = (
            text
            for text, entries in _WRONG_ENTRIES.items()
            if all(written.keys() <= {*entries(case)} for case, written in changed)
        )
        what = f"{self.example(_writes_elsewhere)}\nIt writes to {next(fits, 'entries other than Q[s][a]')}."
        yield self.table.student.finding(what, self.function, "update.wrong-entry")
        single = [(case, value) for case, written in changed if len(written) == 1 for value in written.values()]
        if len(single) > len(changed) // 2:
            found = known_formula([case for case, _ in single], [value for _, value in single])
            for mistake in found.mistakes if found else ():
                what = "The value that it writes is wrong as well."
                yield self.table.student.finding(what, self.function, mistake, formula=found.formula if found else None)


def _writes_elsewhere(case: Transition, effect: Effect) -> bool:
    return bool(effect.changes(case).keys() - {(False, case.action)})


def _best(row: tuple[float, ...], is_other: bool) -> list[Entry]:
    return [(is_other, action) for action, value in enumerate(row) if value == max(row)]
