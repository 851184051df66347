"""The line car's two learning checks. One training serves both."""

from collections.abc import Iterator

from graders.grading.experiment import Experiment, Run
from graders.grading.work import Evidence, Work
from graders.labs.linecar.inspection import inspect
from graders.labs.linecar.schooling import Schooling, completion
from graders.sandbox.faults import Fault

_UNTRAINED_TRACKS = 10


class _Following(Experiment):
    floor: str

    def run(self, work: Work, *, permuted: bool) -> Run:
        schooling = Schooling(work)
        try:
            schooling.begin(permuted=permuted)
            schooling.train(work.learning.budget)
        except Fault as fault:
            for run in schooling.runs.values():
                run.fault = run.fault or work.finding_for(fault)
        own = schooling.runs.pop(self.floor)
        own.others = schooling.runs
        return own

    def untrained(self, work: Work) -> float:
        schooling = Schooling(work)
        schooling.begin()
        return completion(schooling.test(self.floor, schooling.new_tracks(_UNTRAINED_TRACKS)))

    def inspect(self, work: Work, *, struggling: bool) -> Iterator[Evidence]:
        schooling, trained = Schooling(work), work.lab.check(self.trained_by or work.check.id).learning
        assert trained
        schooling.begin()
        schooling.train(trained.budget)
        return inspect(schooling, self.floor, trained.budget, struggling=struggling)


class OnTheCleanFloor(_Following):
    """the car learns to follow new lines"""

    floor = "clean"


class OnTheRealFloor(_Following):
    """the car follows new lines on the real floor too"""

    floor, trained_by = "real", "clean"
