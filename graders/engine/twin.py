"""What a lab defines so that a compiled twin can stand in for its training runs. See docs/twin.md."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Generic, TypeVar

import numpy as np

from graders.config.settings import Learning
from graders.engine.experiment import Experiment, Plan, Run
from graders.engine.student import Student
from graders.text.untrusted import plain
from graders.twin.agent import Model
from graders.twin.changes import Change, Names, general_changes
from graders.twin.design import Design, Floats, Reading, Refusal, Refused
from graders.twin.world import TwinWorld

E = TypeVar("E", bound=Experiment[Any])
T = TypeVar("T")


class Twin(ABC, Generic[E]):
    """An experiment names a subclass of this as its `twin`. Any method may raise Refused."""

    world: TwinWorld
    readings: Sequence[Reading] = ()
    names = Names()
    runs_per_task = 16  # about a tenth of a second's worth

    def __init__(self, learning: Learning) -> None:
        self.learning = learning

    @abstractmethod
    def infer(self, student: Student) -> Design:
        """Find out the design, as it is trained, in a session of its own."""

    @abstractmethod
    def confirm(self, experiment: E, model: Model) -> None:
        """The experiment has been trained, with `Setup.recording`. Give its recording to `reproduce`."""

    @abstractmethod
    def run(self, model: Model, plan: Plan) -> Run:
        """One run, measured as the experiment measures a real one. All its randomness comes from `plan.test_seed`."""

    def data(self) -> Floats:
        """What the world's functions get as `data`."""
        return np.zeros((0, 0))

    def changes(self, design: Design) -> Iterable[Change]:
        """What advice tries."""
        return general_changes(design, self.readings, self.names)


def accepted(answer: T | Refusal) -> T:
    """What a probe has found, unless it is a refusal."""
    if isinstance(answer, Refusal):
        raise Refused(plain(answer.reason, 200))
    return answer
