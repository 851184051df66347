"""Runs a line car submission inside the sandbox."""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

import numpy as np

from environments.linecar import script  # noqa: F401  (what the starter imports is loaded before the fork)
from environments.linecar.learner import Learner, Pilot
from graders.inside.code import Code, need
from graders.labs.linecar.probes import *  # noqa: F403  (the rule checks call these by name)
from graders.labs.linecar.stand_ins import student_module

_FOR_TRAINING = """fit_line make_state reward ReplayBuffer td_targets td_errors new_target soft_update choose_action
    exploration_rate should_stop add_noise GAMMA LEARNING_RATE TAU LEARN_EVERY BUFFER_SIZE BATCH_SIZE"""


def prepare(code: Code, seed: int, permuted: bool) -> None:
    module = student_module(code)
    agent = SimpleNamespace(**{name: need(module, name) for name in _FOR_TRAINING.split()})
    agent.calibrate = lambda sweep: need(module, "calibrate")(sweep)
    agent.rescale = lambda readings, calibration: need(module, "rescale")(readings, calibration)
    code.memory["learner"] = Learner(agent, seed, permuted=permuted)


def train(code: Code, until: int, budget: int) -> Iterator[tuple[int, float, bool, float]]:
    """Whole episodes, until that many steps are taken in all."""
    student = code.memory["learner"]
    record = student.record
    for _ in student.train(budget):
        yield student.steps, record.rewards[-1], record.completed[-1], record.epsilons[-1]
        if student.steps >= until:
            return


def drives_interfere(code: Code, sweeps: list[Any], drives: list[list[list[float]]]) -> bool:
    """Whether two cars see other states when they take turns, as they do if the code keeps anything in globals."""
    agent, alone = code.memory["learner"].agent, []
    for sweep, drive in zip(sweeps, drives, strict=True):
        pilot = _pilot(agent, sweep)
        alone.append([pilot.see(tuple(readings)).tobytes() for readings in drive])
    pilots = [_pilot(agent, sweep) for sweep in sweeps]
    together = [
        tuple(pilot.see(tuple(readings)).tobytes() for pilot, readings in zip(pilots, step, strict=True))
        for step in zip(*drives, strict=True)
    ]
    return together != list(zip(*alone, strict=True))


def _pilot(agent: Any, sweep: list[Any] | None) -> Any:
    return Pilot(agent, sweep and list(map(tuple, sweep)))


def line_up(code: Code, sweeps: list[Any]) -> None:
    code.memory["pilots"] = [_pilot(code.memory["learner"].agent, sweep) for sweep in sweeps]


def steer(code: Code, cars: list[tuple[int, list[float]]]) -> list[int]:
    """The best action for each car that is still driving, given its readings."""
    student, pilots = code.memory["learner"], code.memory["pilots"]
    size = student.online.inputs
    return list(student.best_actions([pilots[car].see(tuple(readings), size) for car, readings in cars]))


def network_is_finite(code: Code) -> bool:
    return bool(np.isfinite(code.memory["learner"].online.parameters).all())
