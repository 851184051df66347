"""The experiments behind the checks that tabular labs share."""

import math
import random
from collections.abc import Callable, Hashable, Sequence
from typing import Any, ClassVar, NamedTuple

import numpy as np

from graders.sandbox.guest.code import Code
from graders.sandbox.guest.remote import PerItem
from graders.sandbox.guest.tabular.layouts import changes
from graders.sandbox.guest.tabular.subject import Subject
from graders.sandbox.guest.tabular.tables import shown

RAISED = -1  # the state number of a situation in which the state function raises


class UpdateCase(NamedTuple):
    here: tuple[float, ...]  # Q[s]
    there: tuple[float, ...]  # Q of the other state, which is s′ unless the step stays
    action: int
    reward: float
    alpha: float
    gamma: float
    stays: bool = False
    terminated: bool = False
    next_action: int | None = None  # a′, which only SARSA is handed


class Effect(NamedTuple):
    """Both rows after an update, and the number that it returned."""

    here: list[float]
    there: list[float]
    returned: float | None

    def changes(self, case: UpdateCase) -> dict[tuple[bool, int], float]:
        """The new value of each entry that changed, by (is it in the other row, action)."""
        return {
            (is_other, action): new
            for is_other, before, after in ((False, case.here, self.here), (True, case.there, self.there))
            for action, (old, new) in enumerate(zip(before, after, strict=True))
            if new != old
        }


class Selection(NamedTuple):
    value: float | None  # None if the answer is no number
    text: str
    table_unchanged: bool


def selection(answer: Any, table_unchanged: bool) -> Selection:
    is_number = hasattr(answer, "__float__") and getattr(answer, "ndim", 0) == 0
    return Selection(float(answer) if is_number else None, shown(answer), table_unchanged)


class TableProbes:
    """A lab's probes.py subclasses it. The checks of the rules need `subject`, and those of states `state_function`."""

    # The id of the check that tries each part first. A part that hung or crashed there is not called again.
    check_of: ClassVar[dict[str, str]] = {
        "state": "state",
        "select": "select",
        "choose_action": "explore",
        "update": "update",
    }

    def __init__(self, code: Code) -> None:
        self.code = code
        self._state_numbers: dict[str, dict[Any, int]] = {}

    def subject(self) -> Subject:
        raise NotImplementedError

    def state_function(self, name: str) -> Callable[[Any], tuple[Any, Any]]:
        """A function from a situation to its state, and to the cell of the table that the state stands for."""
        raise NotImplementedError

    def declared_constants(self) -> tuple[list[float], float]:
        """The values of alpha, and gamma, that the student's file sets. NaN stands for what cannot be had."""
        return [math.nan], math.nan

    def is_avoided(self, part: str) -> bool:
        return self.check_of[part] in self.code.avoid

    def own_function(self, module: Any, name: str) -> Callable[..., Any]:
        """The student's function, even where the textbook's stands. One that is missing or hangs does nothing."""
        function: Callable[..., Any] | None = self.code.replaced.get(name, getattr(module, name, None))
        if function is None or self.is_avoided(name):
            return lambda *arguments: None
        return function

    def substitute_for_training(self, module: Any, *, every_rule: bool) -> None:
        """Put in the textbook's functions. With a wrong select goes choose_action, which may share its mistake."""
        if every_rule:
            self.code.substitute(module, also=("select", "choose_action", "update"))
        else:
            self.code.substitute(module, also=["choose_action"] if "select" in self.code.substituted else [])

    def table_flaw(self) -> str:
        """What there is to say about the table itself: "integers", "shared-rows", "action-first" or ""."""
        subject = self.subject()
        flaw = subject.table.flaw(subject.state, subject.other)
        return flaw or ("action-first" if subject.table.layout.action_first else "")

    def first_update(self) -> None:
        """The first step of a training run, on a table that has met neither state."""
        subject = self.subject()
        subject.meet()
        subject.update(0, 1.0, subject.other, False, 0.5, 0.5)

    def updates(self, cases: Sequence[UpdateCase]) -> PerItem[Effect]:
        subject = self._warmed_up()
        effects = []
        for case in cases:
            _prepare(subject, case)
            returned = _update(subject, case)
            effects.append(Effect(*subject.rows(), float(returned) if isinstance(returned, float) else None))
        return effects

    def updates_with_same_luck(self, cases: Sequence[UpdateCase]) -> PerItem[float]:
        """The entry's new value in each case. Each update draws the same random numbers."""
        subject = self._warmed_up()
        python_dice = random.getstate()
        numpy_dice = np.random.get_state()
        values = []
        for case in cases:
            _prepare(subject, case)
            random.setstate(python_dice)
            np.random.set_state(numpy_dice)
            _update(subject, case)
            values.append(subject.table.row(subject.state)[case.action])
        return values

    def stray_writes(self) -> int:
        """How many entries of other states an update changes. Entries that a read creates exist by then."""
        subject = self._warmed_up()
        snapshots = []
        for reward in (1.0, 7.0):
            for action in range(subject.table.actions):
                subject.fill([1.0], [2.0])
                subject.update(action, reward, subject.other, False, 0.5, 0.5)
            subject.fill([1.0], [2.0])
            snapshots.append(subject.table.snapshot(subject.state, subject.other))
        return len(changes(*snapshots))

    def selections(self, rows: Sequence[Sequence[float]]) -> PerItem[Selection]:
        subject = self._repaired()
        seen = []
        for row in rows:
            subject.fill(row, row[::-1])
            before = subject.rows()
            answer = subject.select()
            seen.append(selection(answer, subject.rows() == before))
        return seen

    def unseen_selection(self) -> tuple[str, bool]:
        """The answer for a state that the table has never met, and whether it is an action."""
        subject = self.subject()
        answer = subject.select()
        return shown(answer), isinstance(answer, Hashable) and answer in range(subject.table.actions)

    def choices(self, draws: int, trials: Sequence[tuple[Sequence[float], float]]) -> PerItem[tuple[list[int], bool]]:
        """For each row and ε: how often each action was chosen, and whether the table stayed as it was."""
        subject = self._repaired()
        seen = []
        for row, epsilon in trials:
            subject.fill(row, row[::-1])
            before = subject.rows()
            counts = [0] * subject.table.actions
            for _ in range(draws):
                counts[subject.choose(epsilon)] += 1
            seen.append((counts, subject.rows() == before))
        return seen

    def own_greedy_picks(self, draws: int, rows: Sequence[Sequence[float]]) -> PerItem[list[int]]:
        """For each row, the actions that the student's own select gives, right or wrong."""
        subject = self._repaired()
        seen = []
        for row in rows:
            answers = []
            for _ in range(draws):
                subject.fill(row, row[::-1])
                answers.append(subject.own_select())
            given = [answer for answer in answers if isinstance(answer, Hashable)]
            seen.append([action for action in range(subject.table.actions) if action in given])
        return seen

    def unseen_choice(self) -> None:
        """Greedy and random choices in a state that the table has never met."""
        for epsilon in (0.0, 1.0):
            self.subject().choose(epsilon)

    def state_numbers(self, name: str, forgiving: bool, situations: Sequence[Any]) -> PerItem[int]:
        """Each situation's state, numbered in order of first appearance. If `forgiving`, an exception gives RAISED."""
        state_of = self.state_function(name)
        numbers = self._state_numbers.setdefault(name, {})
        found = []
        for situation in situations:
            try:
                _, cell = state_of(tuple(situation))
                found.append(numbers.setdefault(cell, len(numbers)))
            except Exception:
                if not forgiving:
                    raise
                found.append(RAISED)
        return found

    def state_text(self, name: str, situation: Any) -> str:
        state, _ = self.state_function(name)(tuple(situation))
        return shown(state)

    def _repaired(self) -> Subject:
        """A flawed table is one mistake, and must not fail every rule."""
        subject = self.subject()
        if subject.table.flaw(subject.state, subject.other):
            subject.table.repair(subject.state, subject.other)
        return subject

    def _warmed_up(self) -> Subject:
        subject = self._repaired()
        subject.warm_up()
        return subject


def _prepare(subject: Subject, case: UpdateCase) -> None:
    subject.rewind()
    subject.next_action = case.next_action
    subject.fill(case.here, case.there)


def _update(subject: Subject, case: UpdateCase) -> Any:
    next_state = subject.state if case.stays else subject.other
    return subject.update(case.action, case.reward, next_state, case.terminated, case.alpha, case.gamma)
