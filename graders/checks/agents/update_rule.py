"""Feeds an agent short histories, and compares its values with a rule and with that rule's known wrong forms."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from types import SimpleNamespace
from typing import Any

import numpy as np

from graders.checks.agents.stubs import unless_not_started
from graders.checks.agents.trials import Case, Trial, Values
from graders.checks.agents.wording import WrongEntry, account, listed, situation, step_text
from graders.engine.hooks import sent
from graders.engine.student import Student
from graders.sandbox.guest.agent_probes import AgentProbes, TestedAgent
from graders.sandbox.guest.learners.hooks import Step
from graders.sandbox.host.faults import Fault
from reports.model import Finding

Parts = Mapping[str, Any]  # keywords for a rule, which replace some of its parts
Mistakes = Mapping[str, Sequence[Parts]]

_TOLERANCE = 2e-5  # of the largest value. Single precision passes


@dataclass(frozen=True)
class _Seen:
    """What one step, or one episode, did to the student's values."""

    case: Case
    before: Values
    after: Values

    def differences(self, values: Values) -> Values:
        """Where `values` differ from the student's, by how much. Elsewhere, 0."""
        tolerance = _TOLERANCE * max(1.0, np.abs(self.before).max(), abs(self.case.step.reward))
        is_same = np.isclose(values, self.after, rtol=_TOLERANCE, atol=tolerance, equal_nan=True)
        return np.where(is_same, 0.0, np.nan_to_num(np.abs(values - self.after), nan=1e9, posinf=1e9))


@dataclass
class UpdateRule:
    """`rule(values, case)` changes the values in place, as the case's newest step should. It starts from the student's
    own values each time, so one wrong step does not spoil the next.

    mistakes    by id, the keywords with which `rule` makes that mistake. There may be several ways to make one
    symptoms    by id, a test of a case and the values before it, for a mistake that has no one form. It is named if
                the test holds wherever the student's code goes wrong
    accepted    keywords that give other right forms. The student's code must keep to one form on every case
    costs       by id, the share of the points that a lesser mistake costs
    by_episode  compare only where an episode ends. The rule then applies the whole of `case.episodes[-1]`
    name        of the values, in feedback
    describe    a step, in feedback
    """

    rule: Callable[..., None]
    trials: Sequence[Trial]
    _: KW_ONLY
    mistakes: Mistakes = field(default_factory=dict)
    symptoms: Mapping[str, Callable[[Case, Values], bool]] = field(default_factory=dict)
    accepted: Sequence[Parts] = ()
    costs: Mapping[str, float] = field(default_factory=dict)
    by_episode: bool = False
    name: str = "Q"
    describe: Callable[[Step], str] | None = None

    def check(self, student: Student, agent: TestedAgent, function: str) -> Iterator[Finding]:
        """The findings for the student's `function`, each on the smallest case that shows it."""
        probes = student.create(AgentProbes, sent(agent))
        if flaw := self._table_flaw(student, probes, function):
            yield flaw
            return
        trials = [trial if agent.time_limits else trial.without_time_limits() for trial in self.trials]
        with unless_not_started(student, function):
            seen = [one for trial in trials for one in self._observe(student, probes, trial)]
        seen.sort(key=lambda one: (one.before.size, len(one.case.steps), one.case.step.truncated))
        wrong = [one for one in seen if not self._fits(one, {})]
        if not wrong or any(all(self._fits(one, parts) for one in seen) for parts in self.accepted):
            return
        if all(np.array_equal(one.before, one.after) for one in seen):
            what = f"{function} leaves {self.name} as it was."
            yield student.without_effect(function, what, "update.not-stored")
            return
        # Wrong forms are ruled out soonest by the cases that the student got wrong.
        explanation = self._explanation(wrong[::-1] + seen)
        for mistake in explanation:
            others = _merged([parts for other, parts in explanation.items() if other != mistake])
            example = next((one for one in wrong if not self._fits(one, others)), wrong[0])
            yield student.finding(self._account(example), function, mistake, cost=self.costs.get(mistake, 1.0))
        if not explanation:
            example, mistake = self._symptom(wrong)
            yield student.finding(self._account(example), function, mistake, cost=self.costs.get(mistake, 1.0))

    def _table_flaw(self, student: Student, probes: AgentProbes, function: str) -> Finding | None:
        trial = self.trials[-1]
        written = np.arange(1.25, trial.start.size + 1, dtype=np.float64).reshape(trial.start.shape)
        read = observe(student, probes, Trial(trial.settings, written, []))[0]
        constructor = function.rpartition(".")[0]
        if np.array_equal(read, written.astype(int)):
            what = f"Storing 1.25 in {self.name} and reading it back gives 1."
            return student.finding(what, constructor, "table.integers")
        if np.isin(read, written).all() and not np.array_equal(read, written):
            what = f"Storing one value in {self.name} also changes another."
            return student.finding(what, constructor, "table.shared-rows")
        return None

    def _observe(self, student: Student, probes: AgentProbes, trial: Trial) -> Iterator[_Seen]:
        settings = SimpleNamespace(**trial.settings)
        try:
            before, *afterwards = observe(student, probes, trial)
        except Fault as fault:
            if fault.kind == "exception":
                fed = listed([self._describe(step) for step in trial.steps])
                fault.context = f"{situation(settings, self.name, trial.start)}, it was fed\n{fed}"
            raise
        for count, (step, after) in enumerate(zip(trial.steps, afterwards, strict=True), 1):
            if self.by_episode and not step.done:
                continue
            yield _Seen(Case(settings, trial.steps[:count]), before, after)
            if not np.isfinite(after).all():
                return
            before = after

    def _describe(self, step: Step) -> str:
        return self.describe(step) if self.describe else step_text(step, with_next_action=self._uses_next_action)

    @cached_property
    def _uses_next_action(self) -> bool:
        def with_first(step: Step) -> Step:
            return step if step.next_action is None else step._replace(next_action=0)

        return not all(map(np.array_equal, self._changes(lambda step: step), self._changes(with_first)))

    @cached_property
    def _may_change_several(self) -> bool:
        return any(np.count_nonzero(change) > 1 for change in self._changes(lambda step: step))

    def _changes(self, altered: Callable[[Step], Step]) -> Iterator[Values]:
        """What the rule makes of each trial's last step, if all the steps are altered so."""
        for trial in self.trials:
            values = trial.start.copy()
            self.rule(values, Case(SimpleNamespace(**trial.settings), list(map(altered, trial.steps))))
            yield values - trial.start

    def _outcomes(self, seen: _Seen, parts: Parts) -> Iterator[Values]:
        """What the rule gives, for each way that its draws can fall."""
        waiting: list[list[int]] = [[]]
        while waiting:
            draws = _Draws(waiting.pop())
            values = seen.before.copy()
            with np.errstate(all="ignore"):  # a wrong form may divide by 0, as the student's code did
                self.rule(values, replace(seen.case, pick=draws.pick), **parts)
            waiting += draws.other_ways
            yield values

    def _fits(self, seen: _Seen, parts: Parts) -> bool:
        with np.errstate(all="ignore"):
            return any(not seen.differences(values).any() for values in self._outcomes(seen, parts))

    def _explanation(self, seen: list[_Seen]) -> dict[str, Parts]:
        """The one mistake that explains every case, or else the two that do so together."""
        singles = [{mistake: parts} for mistake, forms in self.mistakes.items() for parts in forms]
        usual_forms = [(mistake, forms[0]) for mistake, forms in self.mistakes.items()]
        pairs = [
            dict([one, other])
            for one, other in itertools.combinations(usual_forms, 2)
            if one[1].keys().isdisjoint(other[1])
        ]

        def explains(explanation: dict[str, Parts]) -> bool:
            parts = _merged(explanation.values())
            return all(self._fits(one, parts) for one in seen)

        def breadth(explanation: dict[str, Parts]) -> int:
            """How many results it allows on a few cases."""
            return sum(1 for one in seen[:5] for _ in self._outcomes(one, _merged(explanation.values())))

        # A form with draws of its own also covers those that always draw the same, and so says less.
        for candidates in (singles, pairs):
            fitting = []
            for explanation in filter(explains, candidates):
                if breadth(explanation) <= breadth({}):
                    return explanation
                fitting.append(explanation)
            if fitting:
                return fitting[0]
        return {}

    def _symptom(self, wrong: list[_Seen]) -> tuple[_Seen, str]:
        """An example, and what can be said of an update that has no known form."""
        for one in wrong:
            if not np.isfinite(one.after).all():
                return one, "update.not-finite"
        for one in wrong:
            # With other rewards too, so that an entry which the rule happens to move by 0 counts as the rule's.
            steps = [step._replace(reward=step.reward + np.pi) for step in one.case.steps]
            other = replace(one, case=replace(one.case, steps=steps))
            outcomes = [*self._outcomes(one, {}), *self._outcomes(other, {})]
            may_change = np.any([values != one.before for values in outcomes], axis=0)
            if one.differences(one.before)[~may_change].any():
                is_one_step_rule = not self.by_episode and not self._may_change_several
                return one, "update.wrong-entry" if is_one_step_rule else "update.other-entries"
        for mistake, shows in self.symptoms.items():
            if all(shows(one.case, one.before) for one in wrong):
                return wrong[0], mistake
        return wrong[0], ""

    def _account(self, seen: _Seen) -> str:
        outcomes = list(self._outcomes(seen, {}))
        with np.errstate(all="ignore"):
            nearest = min(outcomes, key=lambda values: seen.differences(values).sum())
            places = [tuple(place) for place in np.argwhere(seen.differences(nearest)).tolist()]
        wrong = []
        for place in places:
            name = self.name + "".join(f"[{index}]" for index in place)
            wrong.append(WrongEntry(name, before=seen.before[place], wanted=nearest[place], after=seen.after[place]))
        newest = len(seen.case.episodes[-1]) if self.by_episode else 1
        return account(
            situation(seen.case.settings, self.name, seen.before),
            earlier=[self._describe(step) for step in seen.case.steps[:-newest]],
            newest=[self._describe(step) for step in seen.case.steps[-newest:]],
            wrong=wrong,
            is_random=any(not np.array_equal(values, nearest) for values in outcomes),
        )


class _Draws:
    """Follows a script of choices. Beyond it, takes the first option, and notes the scripts that take another."""

    def __init__(self, script: list[int]) -> None:
        self._script = script
        self._made: list[int] = []
        self.other_ways: list[list[int]] = []

    def pick(self, options: Sequence[Any]) -> Any:
        if len(self._made) < len(self._script):
            choice = self._script[len(self._made)]
        else:
            choice = 0
            self.other_ways += [[*self._made, other] for other in range(1, len(options))]
        self._made.append(choice)
        return options[choice]


def _merged(forms: Iterable[Parts]) -> Parts:
    return {name: part for parts in forms for name, part in parts.items()}


def observe(student: Student, probes: AgentProbes, trial: Trial) -> list[Values]:
    """The student's values at the start, and after each step."""
    answer = probes.feed(trial.settings, trial.start.tolist(), trial.steps)
    if len(answer) != 1 + len(trial.steps) or any(len(values) != trial.start.size for values in answer):
        student.reject()
    return [np.reshape(values, trial.start.shape) for values in answer]
