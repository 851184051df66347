"""One line car's training run. The judge drives the tests itself, and the sandbox only ever sees the readings."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from random import Random

from environments.linecar.learner import Record
from environments.linecar.physics import ACTIONS, Track
from environments.linecar.tracks import set_down, tracks
from graders.author import Experiment, Fault, Plan, Run, Student
from graders.author.probes import Setup

from .learner import Car, TrainingDrive
from .recorded_drives import RecordedDrive, guided

FLOORS = ("clean", "real")
TEST_TRACKS = 50
_SHORT_TEST_TRACKS = 6  # for the learning curve
_CHECKPOINTS = (2, 4, 7, 10, 15, 25, 40, 60, 80, 100)  # per cent of the budget; most is learnt early


class Following(Experiment[Car]):
    """Every test is taken on both floors. The value is that of the network as training ends."""

    floor: str
    actions = len(ACTIONS)

    def __init__(self, student: Student, plan: Plan) -> None:
        super().__init__(student, plan)
        self.record = Record()
        self.runs = {floor: Run(0.0) for floor in FLOORS}
        self.outings: dict[str, list[RecordedDrive]] = {}  # the latest test on each floor
        self._tracks = tracks(self.random)
        self._one_by_one: dict[str, bool] = {}
        self._has_stopped = False

    def start(self, setup: Setup) -> Car:
        return self.student.create(Car, setup)

    def checkpoints(self) -> list[int]:
        if self.plan.limit is not None:
            return []  # a control needs no learning curve
        return [self.plan.budget * percent // 100 for percent in _CHECKPOINTS]

    def train(self, until: int) -> Iterator[TrainingDrive]:
        for drive in self.learner.train(until):
            if not math.isfinite(drive.epsilon):
                self.student.reject()
            yield drive
            self.record.steps.append(drive.spent)
            self.record.rewards.append(drive.reward)
            self.record.completed.append(drive.completed)
            self.record.epsilons.append(drive.epsilon)
            self._has_stopped = drive.stops

    def has_finished(self) -> bool:
        return self._has_stopped

    def test(self, *, final: bool) -> float:
        courses = list(islice(self._tracks, TEST_TRACKS if final else _SHORT_TEST_TRACKS))
        for floor in FLOORS:
            try:
                self._test_floor(floor, courses)
            except Fault as fault:
                if floor == "clean" or fault.fatal:
                    raise
                # It lies in the calibration, which the clean floor does not need.
                self.runs[floor].fault = self.student.finding_for(fault)
        return self.runs[self.floor].value

    def result(self) -> Run:
        own = self.runs[self.floor]
        own.others = {floor: run for floor, run in self.runs.items() if floor != self.floor}
        return own

    def _test_floor(self, floor: str, courses: list[Track]) -> None:
        run = self.runs[floor]
        if run.fault:
            return
        outings = [RecordedDrive(track, self.random.getrandbits(64) if floor == "real" else None) for track in courses]
        if floor not in self._one_by_one:
            self._one_by_one[floor] = self._drives_interfere(floor)
        for group in [[outing] for outing in outings] if self._one_by_one[floor] else [outings]:
            self._drive(group)
        self.outings[floor] = outings
        run.value = 100 * sum(outing.completed for outing in outings) / len(outings)
        run.curve.append((float(self.spent), run.value))

    def _drives_interfere(self, floor: str) -> bool:
        """Code that keeps a drive's readings or calibration in globals is right for one car, and is tested that way."""
        samples = [guided(track) for track in islice(tracks(Random(0)), 2)]
        sweeps = [set_down(one.track, room if floor == "real" else None)[1] for room, one in enumerate(samples)]
        readings = [[move.readings for move in one.moves()[:40]] for one in samples]
        with suppress(Fault):  # a test meets it again
            return self.learner.drives_interfere(sweeps, readings)
        return False

    def _drive(self, outings: list[RecordedDrive]) -> None:
        """All the cars together, with one message a step."""
        drives, sweeps = zip(*(set_down(outing.track, outing.room) for outing in outings), strict=True)
        self.learner.line_up(list(sweeps))
        driving = list(enumerate(drives))
        while driving:
            chosen = self.learner.steer([(car, drive.readings) for car, drive in driving])
            for (car, drive), action in zip(driving, self.meant(chosen, len(driving)), strict=True):
                drive.step(action)
                outings[car].actions.append(action)
                outings[car].completed = drive.completed
            driving = [(car, drive) for car, drive in driving if not drive.over]
