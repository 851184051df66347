"""Trains a rocket controller inside the sandbox."""

import math
from collections.abc import Iterator
from random import Random

from msgspec import Struct

from environments.rocket import flights, saved
from environments.rocket.observer import RewardLog
from environments.rocket.physics import Rocket, Start
from graders.author.probes import Code, Learner, Progress, QTable, Setup, without_experience

from .stand_ins import controller_for_training

_BYTES_PER_MESSAGE = 2**20


class Flight(Progress):
    reward: float  # the mean over its decisions, if the run is watched
    epsilon: float


class Facts(Struct):
    visits: list[int]
    actions: int
    entries: int
    mean_value: float
    largest_value: float
    largest_reward: float
    gamma: float


class Pilot(Learner):
    def __init__(self, code: Code, setup: Setup, task: str, exploring: bool) -> None:
        self._task = task
        self._wiring = setup.meanings
        self._random = Random(setup.seed)
        self._rocket = Rocket()
        self.controller = controller_for_training(code, self._rocket, task)
        if not exploring:
            self.controller.explore = False
            self.controller.explore_chance = 0.0
        if not setup.learns:
            self.controller.update = without_experience(self.controller.update)
        self._log = RewardLog(self.controller) if setup.watching else None
        self._ticks = 0

    def train(self, until: int) -> Iterator[Flight]:
        """Whole flights only."""
        while self._ticks + flights.TRAINING_TICKS <= until:
            [start] = flights.random_starts(self._task, self._random)
            self.launch(start)
            self._rocket.fly(self.controller.tick, flights.TRAINING_TICKS, self._wiring)
            self._ticks += flights.TRAINING_TICKS
            reward = self._log.take_mean() if self._log else 0.0
            yield Flight(self._ticks, reward, flights.explore_chance(self.controller))

    def launch(self, start: Start) -> None:
        """For a training flight."""
        flights.launch(self._rocket, self.controller, start)

    def test_flight(self, start: Start) -> tuple[bytes, float]:
        """The commanded engine patterns, and the final vy, which shows whether the world here is the real one."""
        return flights.recorded_flight(self._rocket, self.controller, start, self._wiring), self._rocket.vy.value

    def facts(self) -> Facts:
        assert self._log, "the run was not watched"
        controller = self.controller
        table = QTable(controller.q_table, controller.NUM_ACTIONS)
        values = [float(value) for leaf in table.snapshot().values() for value in getattr(leaf, "flat", [leaf])]
        return Facts(
            visits=list(self._log.visits.values()),
            actions=int(controller.NUM_ACTIONS),
            entries=len(values),
            mean_value=sum(values) / len(values) if values else 0.0,
            largest_value=math.nan if any(map(math.isnan, values)) else max(map(abs, values), default=0.0),
            largest_reward=float(self._log.largest),
            gamma=float(getattr(controller, "GAMMA_DISCOUNT_FACTOR", math.nan)),
        )

    def saved_table(self) -> Iterator[bytes]:
        content = saved.dumps(self.controller, self._task)
        for start in range(0, len(content), _BYTES_PER_MESSAGE):
            yield content[start : start + _BYTES_PER_MESSAGE]
