"""Calls the line car's plain functions inside the sandbox. The buffer and the networks have probes of their own."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from environments.episodes import BadAnswer, as_action, as_number
from environments.linecar import learner, script  # noqa: F401  (the starter imports script)
from environments.linecar.floors import CENTRED, FLOOR_READING, Readings
from environments.linecar.learner import Learner, as_readings, as_state
from environments.linecar.motion import fitted
from environments.linecar.physics import ACTIONS, Move
from graders.author.probes import Code, PerItem, QTable, Subject, TableProbes, need, seed_everything

from .stand_ins import as_written, declared_names, with_stand_ins

_RESCALE_CALLS = 20  # a filter in `rescale` has settled by then


class Measurements(NamedTuple):
    durations: tuple[int, ...]
    measured: tuple[int | float, ...]


class Fit(NamedTuple):
    slope: float
    intercept: float


class Episodes(NamedTuple):
    rewards: list[float]
    completed: list[bool]


class Rescaling(NamedTuple):
    sweep: list[Readings]
    readings: Readings


class _Chooser(Subject):
    """The ε-greedy check writes its values into a table, and the student's function gets that row."""

    def __init__(self, code: Code) -> None:
        self._choose = need(as_written(code), "choose_action")
        self.table = QTable(np.zeros((2, len(ACTIONS)), np.float32), len(ACTIONS))
        self.state = 0
        self.other = 1

    def update(self, action: int, reward: float, next_state: Any, terminated: bool, alpha: float, gamma: float) -> Any:
        raise NotImplementedError

    def choose(self, epsilon: float) -> int:
        # A copy, as in training, where changing the values does no harm.
        return as_action(self._choose(self.table.q[self.state].copy(), epsilon), len(ACTIONS), "choose_action")


class Choices(TableProbes):
    def subject(self) -> Subject:
        return _Chooser(self.code)


def fits(code: Code, cases: list[Measurements]) -> PerItem[Fit]:
    return [Fit(*fitted(need(as_written(code), "fit_line"), case.durations, case.measured)) for case in cases]


def states(code: Code, histories: list[list[Readings]]) -> PerItem[list[list[float]]]:
    """The state after each step of each history."""
    make_state = need(as_written(code), "make_state")
    seen = []
    for history in histories:
        seed_everything(0)  # or a state with noise in it would tell any two moments apart
        seen.append([as_state(make_state(history[: end + 1])).tolist() for end in range(len(history))])
    return seen


def takes_a_long_history(code: Code) -> bool:
    with suppress(Exception):
        for readings in (CENTRED, (FLOOR_READING,) * 3):
            as_state(as_written(code).make_state([readings] * 20))
        return True
    return False


def rewards(code: Code, drives: list[list[Move]]) -> PerItem[list[float]]:
    reward = need(with_stand_ins(code), "reward")
    seen = []
    for moves in drives:
        memory: dict[Any, Any] = {}
        seen.append([as_number(reward(move, memory), "reward", finite=True) for move in moves])
    return seen


def rehearse(code: Code, steps: int) -> Iterator[float]:
    """Train, for code that goes by counters of its own. Yields each episode's ε, as far as training gets."""
    if code.avoid:
        return
    with suppress(Exception):  # a fault here is for another check
        student = Learner(with_stand_ins(code), 0)
        for _ in student.train(learner.BUDGET // 4):
            yield student.record.epsilons[-1]
            if student.steps >= steps and student.record.epsilons[-1] < 1:
                return


def declared(code: Code, name: str) -> float:
    """A constant as the file sets it, or 0 if it is no number."""
    value = declared_names(code).get(name)
    return float(value) if isinstance(value, int | float) else 0.0


def constants(code: Code, names: list[str]) -> PerItem[float]:
    module = as_written(code)
    for name, most in learner.LARGEST.items():
        learner.setting(name, need(module, name), most)
    return [as_number(need(module, name), name, finite=True) for name in names]


def epsilons(code: Code, episodes: list[int]) -> PerItem[float]:
    rate = need(as_written(code), "exploration_rate")
    return [as_number(rate(episode), "exploration_rate", finite=True) for episode in episodes]


def stops(code: Code, cases: list[Episodes]) -> PerItem[bool]:
    answers = [need(as_written(code), "should_stop")(case.rewards, case.completed) for case in cases]
    for answer in answers:
        if getattr(answer, "size", 1) != 1:
            raise BadAnswer("should_stop", answer, "True or False")
    return list(map(bool, answers))


def noisy(code: Code, cases: list[Readings]) -> PerItem[Readings]:
    add_noise = need(with_stand_ins(code), "add_noise")
    return [as_readings(add_noise(readings), "add_noise") for readings in cases]


def rescaled(code: Code, cases: list[Rescaling]) -> PerItem[Readings]:
    module = with_stand_ins(code)
    seen = []
    for case in cases:
        calibration = need(module, "calibrate")(case.sweep)
        answers = [need(module, "rescale")(case.readings, calibration) for _ in range(_RESCALE_CALLS)]
        seen.append(as_readings(answers[-1], "rescale"))
    return seen
