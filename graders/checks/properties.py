"""Hypothesis properties whose cases are drawn once, tried in one message, and shrunk only on failure."""

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Generic, TypeVar

from hypothesis import HealthCheck, Phase, Verbosity, find, settings
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import Flaky, NoSuchExample
from hypothesis.strategies import SearchStrategy

from graders.sandbox.host.faults import Fault

Case = TypeVar("Case")
Seen = TypeVar("Seen")

# In a checkout, Hypothesis reads all our modules for constants, and keeps them in this folder. That saves a fifth
# of a second each time. By default, the folder would appear wherever a command is run.
set_hypothesis_home_dir(Path(__file__).parent / "__pycache__" / "hypothesis")

_SETTINGS = settings(
    settings.get_profile("default"),
    max_examples=60,
    database=None,
    deadline=None,
    derandomize=False,
    phases=(Phase.generate, Phase.shrink),
    suppress_health_check=list(HealthCheck),
    verbosity=Verbosity.quiet,
)
_one_at_a_time = threading.RLock()  # Hypothesis seeds the global random generator


class Property(Generic[Case]):
    """The cases to try: a list, or what a Hypothesis strategy draws and then the `extra` ones.

    Strategies should draw from round numbers, simplest first: that is what a counterexample shrinks to.

    Keep to `sampled_from` and to integers within ±99. Into wider draws, Hypothesis mixes constants from whatever
    modules are loaded, and the cases would then differ between commands.
    """

    def __init__(
        self,
        source: SearchStrategy[Case] | list[Case],
        describe: Callable[[Case], str] = repr,
        extra: list[Case] | None = None,
    ) -> None:
        self.describe = describe
        self._source = source
        self._extra = extra or []

    @cached_property
    def cases(self) -> list[Case]:
        """The same for every student."""
        drawn: list[Case] = []

        def keep(case: Case) -> bool:
            drawn.append(case)
            return False

        self._find(keep)
        return drawn + self._extra

    def observe(self, probe: Callable[[list[Case]], list[Seen]]) -> list[Seen]:
        """Try every case. If the code raises, so does this, naming the smallest case that makes it."""
        try:
            return probe(self.cases)
        except Fault as fault:
            if fault.fatal or fault.kind != "exception":
                raise
            raise self._smallest_fault(probe, fault) from None

    def counterexample(
        self, probe: Callable[[list[Case]], list[Seen]], seen: list[Seen], holds: Callable[[Case, Seen], bool]
    ) -> tuple[Case, Seen] | None:
        """The smallest case on which the property fails, given what `observe` saw."""
        failures = [(case, answer) for case, answer in zip(self.cases, seen, strict=True) if not holds(case, answer)]
        if not failures:
            return None
        if isinstance(self._source, list):
            return failures[0]
        answers: dict[str, Seen] = {}

        def fails(case: Case) -> bool:
            if repr(case) not in answers:  # asked once, so that a random answer cannot upset the search
                answers[repr(case)] = probe([case])[0]
            return not holds(case, answers[repr(case)])

        smallest = self._find(fails)
        return failures[0] if smallest is None else (smallest, answers[repr(smallest)])

    def _smallest_fault(self, probe: Callable[[list[Case]], list[Seen]], fault: Fault) -> Fault:
        faults: dict[str, Fault] = {}

        def raises(case: Case) -> bool:
            try:
                probe([case])
            except Fault as raised:
                faults[repr(case)] = raised
            return repr(case) in faults

        with suppress(Fault):
            probe([])
            smallest = self._find(raises)
            smallest = next(filter(raises, self._extra), None) if smallest is None else smallest
            if smallest is not None and not faults[repr(smallest)].fatal:
                fault = faults[repr(smallest)]
                fault.context = f"With {self.describe(smallest)}:"
        return fault

    def _find(self, condition: Callable[[Case], bool]) -> Case | None:
        if isinstance(self._source, list):
            return next(filter(condition, self._source), None)
        with _one_at_a_time, suppress(NoSuchExample, Flaky):
            return find(self._source, condition, settings=_SETTINGS, random=Random(0))
        return None


def number(value: float) -> str:
    return f"{value + 0.0:.6g}".replace("-", "−")


def numbers(values: Iterable[float]) -> str:
    return f"[{', '.join(map(number, values))}]"
