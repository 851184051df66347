"""Trains one controller. The judge picks the test flights, and flies their engine logs again itself."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random
from statistics import fmean

from environments.rocket import flights
from environments.rocket.flights import Performance
from environments.rocket.physics import Start
from graders.grading.work import Work
from graders.sandbox.faults import Fault


@dataclass
class Schooling:
    """One controller's training, and what the judge measured at each checkpoint."""

    work: Work
    task: str
    checkpoints: list[Performance] = field(default_factory=list)
    ticks: list[float] = field(default_factory=list)  # of training, at each checkpoint
    rewards: list[float] = field(default_factory=list)  # for each flight, if watched
    epsilons: list[float] = field(default_factory=list)

    def begin(self, *, permuted: bool = False, exploring: bool = True, watching: bool = False) -> None:
        self._random = Random(f"test flights {self.work.seed}")
        self.work.session.run("prepare", self.task, self.work.seed, permuted, exploring, watching)

    def train(self, budget: int, enough: float = -math.inf, progress: Callable[[int], object] = int) -> None:
        """Until the budget is spent, or the value is `enough`."""
        for checkpoint in range(1, flights.CHECKPOINTS + 1):
            due = budget * checkpoint // flights.CHECKPOINTS // flights.TRAINING_TICKS
            for reward, epsilon in self.work.session.stream(
                "train", due - len(self.rewards), yields=tuple[float, float]
            ):
                if len(self.rewards) == due:
                    self.work.session.reject()
                self.rewards.append(reward)
                self.epsilons.append(epsilon)
                progress(flights.TRAINING_TICKS)
            self.checkpoints.append(self.test())
            self.ticks.append(float(due * flights.TRAINING_TICKS))
            if self.value <= enough:
                return

    def test(self) -> Performance:
        starts = flights.random_starts(self.task, self._random, flights.TEST_FLIGHTS)
        tilts, drifts = zip(*(performance for performance, _ in self.fly(starts)), strict=True)
        return Performance(fmean(tilts), fmean(drifts))

    def fly(self, starts: list[Start]) -> Iterator[tuple[Performance, bytes]]:
        for start in starts:
            [(log, claimed_vy)] = self.work.session.each("test_flights", [start], returns=tuple[bytes, float])
            if len(log) != flights.TEST_TICKS or max(log) > 7:
                self.work.session.reject()
            performance, rocket = flights.replay(start, log)
            if rocket.vy.value != claimed_vy:
                raise Fault("world-changed", "The flight that your code made does not match the grader's simulation.")
            yield performance, log

    def measured(self, performance: Performance) -> float:
        return performance.tilt if self.task == "angle" else performance.drift

    @property
    def curve(self) -> list[tuple[float, float]]:
        return list(zip(self.ticks, map(self.measured, self.checkpoints), strict=True))

    @property
    def value(self) -> float:
        best = flights.best_stretch([value for _, value in self.curve])
        return math.inf if best is None else best
