"""State functions of worlds with so few situations that all of them can be tried."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

from graders.engine.student import Student
from graders.sandbox.guest.tabular.table_probes import RAISED, TableProbes
from graders.sandbox.host.faults import Fault
from graders.text.untrusted import plain
from reports.model import Finding

Situation = TypeVar("Situation", bound=Hashable)


class StateEnumeration(Generic[Situation]):
    """The state of each situation. `world` is handed to the probes' `state_function`."""

    def __init__(
        self,
        student: Student,
        probes: TableProbes,
        function: str,
        situations: Sequence[Situation],
        describe: Callable[[Situation], str],
        *,
        world: str = "",
    ) -> None:
        self._student = student
        self._probes = probes
        self._function = function
        self._describe = describe
        self._world = world
        try:
            self.states = self._numbered(situations)
        except Fault as fault:
            if fault.kind == "exception":
                numbers = self._numbered(situations, forgiving=True)
                raising = [situation for situation, state in numbers.items() if state == RAISED]
                fault.context = f"With {describe(raising[0])}:" if raising else ""
            raise

    def _numbered(self, situations: Sequence[Situation], *, forgiving: bool = False) -> dict[Situation, int]:
        numbers = self._probes.state_numbers(self._world, forgiving, situations)
        return dict(zip(situations, numbers, strict=True))

    def _text(self, situation: Situation) -> str:
        return plain(self._probes.state_text(self._world, situation), 100)

    def useless(self) -> Finding | None:
        """Whether there is one state for everything, or no state that can be found again."""
        if len(set(self.states.values())) == 1:
            text = self._text(next(iter(self.states)))
            if text in ("0", "()", "None"):
                self._student.require_attempt(self._function, f"{self._function} returns {text} in every situation.")
            mistake = "code.no-return" if text == "None" else "state.constant"
            return self._student.finding(f"Every situation gives the same state, {text}.", self._function, mistake)
        again = self._numbered(list(self.states)[::-1])
        if changed := [situation for situation, state in self.states.items() if again[situation] != state]:
            what = f"With {self._describe(changed[0])}, two calls gave states that are not equal."
            return self._student.finding(what, self._function, "state.not-repeatable")
        return None

    def goes_by(self, feature: Callable[[Situation], Hashable]) -> bool:
        """Whether situations share a state exactly when they share this feature."""
        pairs = {(feature(situation), state) for situation, state in self.states.items()}
        return len(pairs) == len({feature for feature, _ in pairs}) == len(set(self.states.values()))

    def confused(self, must_differ: Callable[[Situation, Situation], bool]) -> tuple[Situation, Situation] | None:
        groups: dict[int, list[Situation]] = {}
        for situation, state in self.states.items():
            for earlier in groups.setdefault(state, []):
                if must_differ(earlier, situation) or must_differ(situation, earlier):
                    return earlier, situation
            groups[state].append(situation)
        return None

    def sharing(self, first: Situation, second: Situation) -> str:
        return f"These give the same state, {self._text(first)}:\n{self._describe(first)}\n{self._describe(second)}"
