"""Trains a line car inside the sandbox."""

from collections.abc import Iterator
from types import SimpleNamespace

import numpy as np

from environments.linecar import learner
from environments.linecar.floors import Readings
from environments.linecar.learner import Pilot
from graders.author.probes import Code, Learner, Progress, Setup, need

from .stand_ins import with_stand_ins

Sweep = list[Readings] | None  # what the car reads as it is set down on a real floor

_FOR_TRAINING = """fit_line make_state reward ReplayBuffer td_targets td_errors new_target soft_update choose_action
    exploration_rate should_stop add_noise GAMMA LEARNING_RATE TAU LEARN_EVERY BUFFER_SIZE BATCH_SIZE"""


class TrainingDrive(Progress):
    """As the sandbox tells it: for charts, never for points."""

    reward: float
    completed: bool
    epsilon: float
    stops: bool  # the student's should_stop has ended the training


class Car(Learner):
    def __init__(self, code: Code, setup: Setup) -> None:
        module = with_stand_ins(code)
        self._agent = SimpleNamespace(**{name: need(module, name) for name in _FOR_TRAINING.split()})
        self._agent.calibrate = lambda sweep: need(module, "calibrate")(sweep)
        self._agent.rescale = lambda readings, calibration: need(module, "rescale")(readings, calibration)
        if not setup.learns:
            self._agent.LEARNING_RATE = 0.0
        self._learner = learner.Learner(self._agent, setup.seed, setup.meanings)
        self._episodes = self._learner.train(setup.budget)
        self._pilots: list[Pilot] = []

    def train(self, until: int) -> Iterator[TrainingDrive]:
        """Whole episodes only."""
        record = self._learner.record
        for _ in self._episodes:
            steps = self._learner.steps
            yield TrainingDrive(
                steps, record.rewards[-1], record.completed[-1], record.epsilons[-1], self._learner.stopped
            )
            if steps >= until:
                return

    def drives_interfere(self, sweeps: list[Sweep], drives: list[list[Readings]]) -> bool:
        """Whether two cars see other states when they take turns, as they do if the code keeps anything in globals."""
        alone = []
        for sweep, drive in zip(sweeps, drives, strict=True):
            pilot = Pilot(self._agent, sweep)
            alone.append([pilot.see(readings).tobytes() for readings in drive])
        pilots = [Pilot(self._agent, sweep) for sweep in sweeps]
        together = [
            tuple(pilot.see(readings).tobytes() for pilot, readings in zip(pilots, step, strict=True))
            for step in zip(*drives, strict=True)
        ]
        return together != list(zip(*alone, strict=True))

    def line_up(self, sweeps: list[Sweep]) -> None:
        self._pilots = [Pilot(self._agent, sweep) for sweep in sweeps]

    def steer(self, cars: list[tuple[int, Readings]]) -> list[int]:
        """The best action for each car that is still driving, given its number and readings."""
        size = self._learner.online.inputs
        return self._learner.best_actions([self._pilots[car].see(readings, size) for car, readings in cars])

    def network_is_finite(self) -> bool:
        return bool(np.isfinite(self._learner.online.parameters).all())
