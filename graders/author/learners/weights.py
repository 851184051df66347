"""One test of handed-in weights: the budget is a number of secret episodes."""

from collections.abc import Iterator
from statistics import fmean
from typing import ClassVar

from graders.author.learners.measures import FinalReturn
from graders.author.learners.sandboxed import SandboxedAgent
from graders.engine.experiment import Controls
from graders.engine.named_calls import LabError
from graders.engine.student import Evidence
from graders.sandbox.guest.learners.hooks import Weights
from graders.sandbox.guest.learners.trainee import Trainee
from graders.sandbox.guest.training import Progress, Setup
from graders.sandbox.host.faults import Fault
from graders.text.untrusted import plain

_CONTROL_EPISODES = 5


class WeightsTest(SandboxedAgent):
    # `learning_check` sets these in a subclass.
    weights: ClassVar[Weights]
    measure: ClassVar[FinalReturn]

    trains = False
    controls = Controls(untrained="With its weights scrambled", updates_off=False, halves=False)

    def start(self, setup: Setup) -> Trainee:
        file = self.weights.file
        submission = self.student.submission
        settings = self.student.lab.settings
        if file not in settings.weights:
            raise LabError(f"The check loads {file}, so lab.yaml needs the line `weights: [{file}]`.")
        if not file.endswith(".npz") and not any(library.startswith("torch") for library in settings.libraries):
            raise LabError(f"The check loads {file}, so lab.yaml needs the line `libraries: [torch]`.")
        if file not in submission.data:
            raise Fault("missing-file", submission.missing.get(file, f"{file} was not handed in."))
        trainee = self.create_trainee(learner=self.weights, ask=self.measure.ask)
        if problem := trainee.load(scrambled=not setup.learns):
            raise Fault("weights", plain(problem, 500))
        return trainee

    def turn(self, lane: int) -> int:
        """Weights cannot learn what altered actions mean, so only the control has those."""
        return 0 if self.plan.learns else super().turn(lane)

    def checkpoints(self) -> list[int]:
        return [self.plan.budget]

    def train(self, until: int) -> Iterator[Progress]:
        yield Progress(until)

    def test(self, *, final: bool) -> float:
        return fmean(lane.total for lane in self.play(0, self.plan.budget if final else _CONTROL_EPISODES))

    def inspect(self, *, struggling: bool) -> Iterator[Evidence]:
        return self.show_an_episode("An episode with your weights")
