"""What a lab defines for a learning check. runner.py takes it through a run."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from statistics import fmean
from typing import Any, ClassVar, Generic, TypeVar, cast

from msgspec import Struct

from graders.config.settings import Learning
from graders.engine.student import Evidence, Student
from graders.sandbox.guest.fixed_seeds import honour_fixed_seeds, ignore_fixed_seeds
from graders.sandbox.guest.training import Learner, Progress, Setup
from reports.model import Finding

L = TypeVar("L")  # a Learner, unless the experiment has its own `train`


class Run(Struct):
    """One training run, as the judge's own simulation saw it."""

    value: float
    curve: list[tuple[float, float]] = []  # the measure against the budget spent
    stopped_early: bool = False  # because full marks were certain
    fault: Finding | None = None  # what cut it short; the value is what it had reached by then
    spent: int = 0  # of the budget
    others: dict[str, "Run"] = {}  # the same training, as measured for each check that is `trained_by` this one
    measured_by: str = ""  # where the value comes from, if not from the curve's end: "a greedy test after training"


@dataclass(frozen=True)
class Plan:
    """What the engine has decided about one run."""

    budget: int
    test_seed: int
    permuted: bool = False
    watching: bool = False  # the run will be inspected
    enough: float | None = None  # a value at which it may stop
    learns: bool = True  # False in a control, where nothing may be learnt from what happens
    limit: int | None = None  # a control ends after this much of the budget, which may be none
    recording: bool = False  # a twin is to reproduce the run


@dataclass(frozen=True)
class Counted:
    """Which tests make a run's value: the mean of the last few."""

    tests: int = 1

    def value(self, results: list[float], learning: Learning) -> float:
        """Tests that a run did not live to take count as earning no points."""
        padded = [learning.no_marks] * (self.tests - len(results)) + results
        return fmean(padded[-self.tests :])


@dataclass(frozen=True)
class Controls:
    """Which of the controls in control.py suit an experiment, and the words for their evidence."""

    untrained: str = "Without any training"  # empty if an untrained agent cannot be tested
    updates_off: bool = True  # whether it can be trained without learning anything
    halves: bool = True  # whether the permuted runs are compared with the others
    # Whether an honest learner may prefer some actions at first, as by ties. Then only a stark difference is suspect.
    allows_a_preference: bool = False
    usual: str = "the usual actions"
    altered: str = "their meaning permuted"


class Experiment(ABC, Generic[L]):
    """One run of a learning check: a learner in the sandbox, and the judge's tests of it.

    The first line of a subclass's docstring is the check's title.
    """

    actions: int
    permutation: Sequence[int] = ()  # what each action means in a permuted run. By default, what the next one does
    counted = Counted()
    controls = Controls()
    trains = True  # False if it only tests an agent that was trained beforehand
    checkpoint_count = 10
    trained_by = ""  # an earlier check whose runs measure this one too, so that the training is paid for once
    twin: ClassVar[type[Any] | None] = None  # a subclass of Twin, if compiled runs can stand in for these

    def __init__(self, student: Student, plan: Plan) -> None:
        self.student = student
        self.plan = plan
        self.random = Random(plan.test_seed)
        self.spent = 0
        self.tests: list[tuple[float, float]] = []  # each result, after how much of the budget
        self.meanings = self.meanings_if(permuted=plan.permuted)

    @classmethod
    def meanings_if(cls, *, permuted: bool) -> list[int]:
        """What each action does in the world."""
        usual = list(range(cls.actions))
        if permuted:
            return list(cls.permutation) or [*usual[1:], 0]
        return usual

    @abstractmethod
    def start(self, setup: Setup) -> L:
        """Create the learner in the sandbox."""

    @abstractmethod
    def test(self, *, final: bool) -> float:
        """Measure the learner as it is now. A test that is not `final` may be a short one."""

    def inspect(self, *, struggling: bool) -> Iterable[Evidence]:
        """Show what happened in this run. With `struggling`, points were lost, so look for the reason."""
        return ()

    def checkpoints(self) -> list[int]:
        """How much of the budget is spent at each test."""
        count = self.checkpoint_count
        return [self.plan.budget * number // count for number in range(1, count + 1)]

    def train(self, until: int) -> Iterator[Progress]:
        """Override this to keep the learner's reports, or to step the world here in the judge."""
        return cast(Learner, self.learner).train(until)

    def has_finished(self) -> bool:
        """Whether training is over before its budget is spent, as when the student's code has ended it."""
        return False

    def result(self) -> Run:
        value = self.counted.value([result for _, result in self.tests], self.student.learning)
        return Run(value, self.tests)

    @classmethod
    def baselines(cls, seed: int) -> dict[str, float]:
        """The measure for ways of playing that need no submission, such as at random, by name. For `calibrate`."""
        return {}

    @cached_property
    def learner(self) -> L:
        plan = self.plan
        setup = Setup(
            seed=self.student.seed,
            budget=plan.budget,
            meanings=self.meanings,
            learns=plan.learns,
            trains=plan.limit != 0,
            watching=plan.watching,
            enough=plan.enough,
            recording=plan.recording,
        )
        if plan.learns:
            return self.start(setup)
        self.student.probe(ignore_fixed_seeds)
        learner = self.start(setup)
        self.student.probe(honour_fixed_seeds)
        return learner

    def meant(self, actions: Sequence[int], count: int) -> list[int]:
        """What `count` actions from the sandbox do in the world. Any other answer ends the run."""
        if len(actions) != count or min(actions, default=0) < 0 or max(actions, default=0) >= self.actions:
            self.student.reject()
        meanings = self.meanings
        return [meanings[action] for action in actions]
