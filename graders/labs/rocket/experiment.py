"""The rocket's two learning checks."""

import math
from collections.abc import Iterator

from environments.rocket import flights
from graders.grading.experiment import Experiment, Run
from graders.grading.work import Evidence, Work
from graders.labs.rocket.inspection import inspect
from graders.labs.rocket.schooling import Schooling
from graders.sandbox.faults import Fault


class _Flying(Experiment):
    task: str

    def run(self, work: Work, *, permuted: bool) -> Run:
        schooling, run = Schooling(work, self.task), Run(work.learning.thresholds[0].value)
        try:
            schooling.begin(permuted=permuted)
            schooling.train(work.learning.budget, work.learning.full_marks)
        except Fault as fault:
            run.fault = work.finding_for(fault)
        if math.isfinite(schooling.value):
            run.value = schooling.value
        run.curve, run.stopped_early = (
            schooling.curve,
            not run.fault and len(schooling.checkpoints) < flights.CHECKPOINTS,
        )
        return run

    def untrained(self, work: Work) -> float:
        schooling = Schooling(work, self.task)
        schooling.begin()
        return schooling.measured(schooling.test())

    def inspect(self, work: Work, *, struggling: bool) -> Iterator[Evidence]:
        schooling = Schooling(work, self.task)
        schooling.begin(watching=True)
        schooling.train(work.learning.budget, work.learning.full_marks)
        return inspect(schooling, struggling=struggling)


class StayingUpright(_Flying):
    """the controller learns to stay upright"""

    task = "angle"


class Hovering(_Flying):
    """the controller learns to hover"""

    task = "hover"
