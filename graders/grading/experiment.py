"""What a lab defines for a learning check."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from msgspec import Struct

from graders.grading.work import Evidence, Work
from reports.model import Finding


class Run(Struct):
    """One training run, as the judge's own simulation saw it."""

    value: float
    curve: list[tuple[float, float]] = []  # the measure against the budget spent
    stopped_early: bool = False  # because full marks were certain
    fault: Finding | None = None  # what cut it short; the value is what it had reached by then
    others: dict[str, "Run"] = {}  # the same training, as measured for each check that is `trained_by` this one


class Experiment(ABC):
    """The first line of a subclass's docstring is the check's title. Each method gets a fresh process and seed."""

    trained_by = ""  # an earlier check whose runs measure this one too, so that the training is paid for once

    @abstractmethod
    def run(self, work: Work, *, permuted: bool) -> Run:
        """Train once. With `permuted`, the actions mean something else, which only a learner can adapt to."""

    @abstractmethod
    def untrained(self, work: Work) -> float:
        """The measure, for play without any training."""

    @abstractmethod
    def inspect(self, work: Work, *, struggling: bool) -> Iterator[Evidence]:
        """Train again, and show what happened. With `struggling`, points were lost, so look for the reason."""

    def baselines(self, seed: int) -> dict[str, float]:
        """The measure for ways of playing that need no submission, such as at random, by name. For `calibrate`."""
        return {}
