"""One rocket training run. The judge picks the test flights, and flies their engine logs again itself."""

from collections.abc import Iterator
from statistics import fmean

from environments.rocket import flights
from environments.rocket.flights import Performance
from environments.rocket.physics import CROSSED, Start
from graders.author import Counted, Experiment, Fault, Plan, Student
from graders.author.probes import Setup

from .learner import Flight, Pilot
from .recording_probes import RecordedPilot


class Flying(Experiment[Pilot]):
    task: str
    actions = len(CROSSED)  # here an action is a pattern of engines
    permutation = CROSSED
    counted = Counted(flights.COUNTED_CHECKPOINTS)
    checkpoint_count = flights.CHECKPOINTS

    def __init__(self, student: Student, plan: Plan, *, exploring: bool = True) -> None:
        super().__init__(student, plan)
        self.training_flights: list[Flight] = []
        self.performances: list[Performance] = []  # at each test
        self.test_starts: list[list[Start]] = []  # likewise
        self._exploring = exploring

    def start(self, setup: Setup) -> Pilot:
        kind = RecordedPilot if setup.recording else Pilot
        return self.student.create(kind, setup, self.task, self._exploring)

    def train(self, until: int) -> Iterator[Flight]:
        for flight in self.learner.train(until):
            self.training_flights.append(flight)
            yield flight

    def test(self, *, final: bool) -> float:
        starts = flights.random_starts(self.task, self.random, flights.TEST_FLIGHTS)
        self.test_starts.append(starts)
        flown = [self.fly(start)[0] for start in starts]
        self.performances.append(Performance(fmean(one.tilt for one in flown), fmean(one.drift for one in flown)))
        return self.measured(self.performances[-1])

    def fly(self, start: Start) -> tuple[Performance, bytes]:
        """A greedy flight: how it went, and the engines that fired at each tick."""
        commanded, claimed_vy = self.learner.test_flight(start)
        log = bytes(self.meant(commanded, flights.TEST_TICKS))
        performance, rocket = flights.replay(start, log)
        if rocket.vy.value != claimed_vy:
            raise Fault("world-changed", "The flight that your code made does not match the grader's simulation.")
        return performance, log

    def measured(self, performance: Performance) -> float:
        return performance.tilt if self.task == "angle" else performance.drift
