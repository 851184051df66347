"""The update on a step that ends the episode. It is judged apart from the rule, so one mistake costs once."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from hypothesis import strategies as st

from graders.checks.formula import Formula
from graders.checks.properties import Property, number
from graders.checks.tabular.table import StudentTable
from graders.checks.tabular.transitions import VALUES, Transition, follows_rule, next_actions
from graders.checks.tabular.update import account, effects, rates_used
from graders.engine.student import Evidence, Skip
from graders.sandbox.guest.tabular.table_probes import Effect
from reports.model import Finding, Note

_Form = Callable[[Transition], float]

_OWN_PENALTY = Note(
    "terminal.own-target",
    "At the end of an episode, your update applies a penalty of its own, which is accepted. "
    "The rule itself moves Q[s][a] by alpha·(reward − Q) there.",
)


@dataclass(frozen=True)
class Endings:
    """What a lab accepts on the last step besides the rule's own Q + alpha·(reward − Q). Anything else is a mistake."""

    # The next state's value is still added. This gives the note if that does this student no harm, and else None.
    future_kept: Callable[[], Note | None] = lambda: None
    own_penalty: bool = False  # the update itself punishes the ending
    next_row_cleared: bool = False  # harmless where no step starts from a state that ends an episode


def _future_kept(case: Transition) -> float:
    return case._replace(terminated=False).expected


_WRONG_FORMS: dict[str, list[_Form]] = {
    "terminal.not-learnt": [lambda case: case.old],
    "terminal.reward-dropped": [lambda case: case._replace(reward=0.0).expected, lambda case: 0.0],
    "terminal.alpha-skipped": [lambda case: case.reward, lambda case: case.old + case.reward],
    "terminal.old-value-not-subtracted": [lambda case: case.old + case.alpha * case.reward],
}
# A penalty of the update's own is one of these, less a fixed amount.
_PENALISED: list[_Form] = [
    lambda case: case.expected,
    lambda case: case._replace(reward=0.0).expected,
    _future_kept,
    lambda case: _future_kept(case._replace(reward=0.0)),
    lambda case: case.reward,
    lambda case: 0.0,
]


@cache
def _last_steps(actions: int, sarsa: bool = False) -> Property[Transition]:
    row = st.tuples(*[VALUES] * actions)
    strategy = st.builds(
        Transition,
        here=row,
        there=row,
        action=st.integers(0, actions - 1),
        reward=VALUES,
        alpha=st.just(0.25),
        gamma=st.just(0.5),
        stays=st.just(False),
        terminated=st.just(True),
        next_action=next_actions(actions, sarsa),
    )
    return Property(strategy, Transition.text)


def check_terminal(table: StudentTable, accepted: Endings, function: str) -> Iterator[Evidence]:
    steps = _last_steps(table.actions, table.sarsa)
    ending = _Ending(table, function, steps, accepted)
    if not any(map(_did_something, steps.cases * 2, ending.ended + ending.going_on)):
        raise Skip(f"{function} does not change Q[s][a] yet. Get that to work first.")
    if not all(math.isfinite(value) for effect in ending.going_on for value in effect.here):
        raise Skip(f"{function} does not store a finite number yet. Get that to work first.")
    alpha, gamma = rates_used(table, 0.25, 0.5)
    going_on = [case._replace(terminated=False, alpha=alpha, gamma=gamma) for case in steps.cases]
    is_sound = alpha > 0 and gamma > 0 and all(map(follows_rule, going_on, ending.going_on))
    if is_sound and not table.student.is_substituted(function):
        yield from ending.against_the_rule(alpha, gamma)
    else:
        yield from ending.against_its_other_steps()


def _did_something(case: Transition, effect: Effect) -> bool:
    return bool(effect.changes(case)) or bool(effect.returned)


class _Ending:
    def __init__(self, table: StudentTable, function: str, steps: Property[Transition], accepted: Endings) -> None:
        self._table = table
        self._student = table.student
        self._function = function
        self._steps = steps
        self._accepted = accepted
        self.ended = steps.observe(partial(effects, table))
        self.going_on = self._with(terminated=False)

    def _with(self, **changes: object) -> list[Effect]:
        return effects(self._table, [case._replace(**changes) for case in self._steps.cases])  # type: ignore[arg-type]

    def against_the_rule(self, alpha: float, gamma: float) -> Iterator[Evidence]:
        """For an update that is right on other steps, where it uses this alpha and gamma."""

        def as_used(case: Transition) -> Transition:
            return case._replace(alpha=alpha, gamma=gamma)

        cases = list(map(as_used, self._steps.cases))
        values = [effect.here[case.action] for case, effect in zip(cases, self.ended, strict=True)]
        rule: Formula[Transition, float] = Formula(
            Property(cases),
            lambda case: case.expected,
            mistakes=_WRONG_FORMS,
            agree=lambda case, value, wanted: abs(value - wanted) <= case.tolerance,
        )

        def has_penalty(form: _Form) -> bool:
            penalty = form(cases[0]) - values[0]
            return penalty > 0.01 and all(
                abs(form(case) - penalty - value) <= case.tolerance * (1 + penalty / 100)
                for case, value in zip(cases, values, strict=True)
            )

        def finding(mistake: str, shows: Callable[[Transition, Effect], bool]) -> Finding:
            failure = self._steps.counterexample(
                partial(effects, self._table), self.ended, lambda case, effect: not shows(as_used(case), effect)
            )
            assert failure
            what = account(as_used(failure[0]), failure[1])
            if mistake == "terminal.bootstraps":
                what += "\nIt still uses Q[s′], although nothing follows the end."
            return self._student.finding(what, self._function, mistake)

        if rule.follows(rule.expected, values):
            pass
        elif not all(map(math.isfinite, values)):
            yield finding("update.not-finite", _has_wrong_value)
            return
        elif rule.follows(_future_kept, values) and (note := self._accepted.future_kept()):
            yield note
        elif self._accepted.own_penalty and any(map(has_penalty, _PENALISED)):
            yield _OWN_PENALTY
        else:
            otherwise = "terminal.bootstraps" if self._uses_next_row(values) else "terminal.wrong-target"
            yield finding(rule.mistake(values) or otherwise, _has_wrong_value)
            return
        if any(map(self._writes_elsewhere, cases, self.ended)):
            yield finding("terminal.other-entries", self._writes_elsewhere)

    def _uses_next_row(self, values: list[float]) -> bool:
        cases = self._steps.cases
        without = self._with(there=(0.0,) * len(cases[0].there))
        return values != [effect.here[case.action] for case, effect in zip(cases, without, strict=True)]

    def _writes_elsewhere(self, case: Transition, effect: Effect) -> bool:
        others = effect.changes(case).keys() - {(False, case.action)}
        if self._accepted.next_row_cleared and not any(effect.there):
            others = {entry for entry in others if not entry[0]}
        return bool(others)

    def against_its_other_steps(self) -> Iterator[Evidence]:
        """For an update that has a mistake on other steps too. Only what that cannot explain counts here."""
        function = self._function
        cases = self._steps.cases
        if not any(map(_did_something, cases, self.ended)):
            what = f"When terminated is True, {function} changes nothing."
            yield self._student.finding(what, function, "terminal.not-learnt")
        elif self.ended == self.going_on:
            if not self._adds_a_future():
                return
            what = f"{function} does the same whether terminated is True or False, and adds a later value both times."
            yield self._accepted.future_kept() or self._student.finding(what, function, "terminal.bootstraps")
        elif self._ignores_reward(terminated=True) and not self._ignores_reward(terminated=False):
            zeros = (0.0,) * len(cases[0].here)
            if not (self._accepted.own_penalty and min(self._with(here=zeros, there=zeros)[0].here) < 0):
                what = f"When terminated is True, {function} does the same for a reward of {number(-4)} as for 4."
                yield self._student.finding(what, function, "terminal.reward-dropped")

    def _ignores_reward(self, *, terminated: bool) -> bool:
        return self._with(reward=-4.0, terminated=terminated) == self._with(reward=4.0, terminated=terminated)

    def _adds_a_future(self) -> bool:
        cases = self._steps.cases
        values = [effect.here[case.action] for case, effect in zip(cases, self.ended, strict=True)]
        return self.ended != self._with(gamma=0.125) or self._uses_next_row(values)


def _has_wrong_value(case: Transition, effect: Effect) -> bool:
    return not abs(effect.here[case.action] - case.expected) <= case.tolerance
