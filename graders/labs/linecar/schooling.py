"""Trains one car and tests it. The judge drives the tests itself, and the sandbox only ever sees the readings."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from random import Random

from environments.linecar.learner import Record
from environments.linecar.physics import ACTIONS, Drive, Track
from environments.linecar.tracks import set_down, tracks
from graders.grading.experiment import Run
from graders.grading.work import Work
from graders.labs.linecar.outings import Outing, guided
from graders.sandbox.faults import Fault
from graders.seeds import run_seed

FLOORS = ("clean", "real")
TEST_TRACKS = 50
_CHECKPOINTS = (2, 4, 7, 10, 15, 25, 40, 60, 80, 100)  # per cent of the budget; most is learnt early
_CHECKPOINT_TRACKS = 6  # for the learning curve


def completion(outings: list[Outing]) -> float:
    return 100 * sum(outing.completed for outing in outings) / len(outings)


@dataclass
class Schooling:
    work: Work
    record: Record = field(default_factory=Record)  # as the sandbox tells it: for charts, never for points
    runs: dict[str, Run] = field(default_factory=lambda: {floor: Run(0.0) for floor in FLOORS})
    outings: dict[str, list[Outing]] = field(default_factory=dict)  # the latest test on each floor
    steps: int = 0

    def __post_init__(self) -> None:
        # The sandbox is told the work's seed, so it gets a hash of the one that the tests come from.
        self._random = Random(self.work.seed)
        self.work.seed = run_seed(str(self.work.seed), "training")
        self._tracks = tracks(self._random)
        self._one_by_one: dict[str, bool] = {}

    def begin(self, *, permuted: bool = False) -> None:
        self.work.session.run("prepare", self.work.seed, permuted)

    def train(self, budget: int, progress: Callable[[int], object] = int) -> None:
        """Until the student's code stops or the budget is spent. The values are those of the network as it is then."""
        for checkpoint in _CHECKPOINTS:
            if self.steps >= (due := budget * checkpoint // 100) and checkpoint < 100:
                continue
            self._train_until(due, budget, progress)
            is_last = self.steps < due or self.steps == budget
            self._examine(TEST_TRACKS if is_last else _CHECKPOINT_TRACKS)
            if is_last:
                progress(budget - self.steps)
                return

    def _train_until(self, due: int, budget: int, progress: Callable[[int], object]) -> None:
        for steps, reward, completed, epsilon in self.work.session.stream(
            "train", due, budget, yields=tuple[int, float, bool, float]
        ):
            if not self.steps < steps <= budget or not math.isfinite(epsilon):
                self.work.session.reject()
            progress(steps - self.steps)
            self.steps = steps
            self.record.steps.append(steps)
            self.record.rewards.append(reward)
            self.record.completed.append(completed)
            self.record.epsilons.append(epsilon)

    def _examine(self, count: int) -> None:
        courses = self.new_tracks(count)
        for floor, run in self.runs.items():
            if run.fault:
                continue
            try:
                self.outings[floor] = self.test(floor, courses)
            except Fault as fault:
                if floor == "clean" or fault.fatal:
                    raise
                run.fault = self.work.finding_for(fault)  # in the calibration, which the clean floor does not need
                continue
            run.value = completion(self.outings[floor])
            run.curve.append((float(self.steps), run.value))

    def new_tracks(self, count: int) -> list[Track]:
        return list(islice(self._tracks, count))

    def test(self, floor: str, courses: list[Track]) -> list[Outing]:
        outings = [Outing(track, self._random.getrandbits(64) if floor == "real" else None) for track in courses]
        if floor not in self._one_by_one:
            self._one_by_one[floor] = self._drives_interfere(floor)
        for group in [[outing] for outing in outings] if self._one_by_one[floor] else [outings]:
            self._drive(group)
        return outings

    def _drives_interfere(self, floor: str) -> bool:
        """Code that keeps a drive's readings or calibration in globals is right for one car, and is tested that way."""
        samples = [guided(track) for track in islice(tracks(Random(0)), 2)]
        sweeps = [set_down(one.track, room if floor == "real" else None)[1] for room, one in enumerate(samples)]
        readings = [[move.readings for move in one.moves()[:40]] for one in samples]
        with suppress(Fault):  # a test meets it again
            return self.work.session.call("drives_interfere", sweeps, readings, returns=bool)
        return False

    def _drive(self, outings: list[Outing]) -> None:
        """All the cars together, with one message a step."""
        drives, sweeps = zip(*(set_down(outing.track, outing.room) for outing in outings), strict=True)
        self.work.session.run("line_up", sweeps)
        driving: list[tuple[int, Drive]] = list(enumerate(drives))
        while driving:
            actions = self.work.session.each("steer", [(car, drive.readings) for car, drive in driving], returns=int)
            for (car, drive), action in zip(driving, actions, strict=True):
                if not 0 <= action < len(ACTIONS):
                    self.work.session.reject()
                drive.step(action)
                outings[car].actions.append(action)
                outings[car].completed = drive.completed
            driving = [(car, drive) for car, drive in driving if not drive.over]
