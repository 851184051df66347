"""The deep Q-learning loop around a student's functions. The starter, `train`, `play` and the grader share it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice
from random import Random
from typing import Any

import numpy as np

from environments.episodes import BadAnswer, as_action, as_number
from environments.linecar.floors import CENTRED, Readings
from environments.linecar.motion import twin
from environments.linecar.network import Adam, Array, Network
from environments.linecar.physics import ACTIONS, Drive
from environments.linecar.tracks import tracks

BUDGET = 40_000
TRAINING_TRACKS = 100
LONGEST_STATE = 64
LARGEST = {"BATCH_SIZE": 256, "LEARN_EVERY": 1000, "BUFFER_SIZE": 10_000_000}


def as_state(state: Any, size: int | None = None) -> Array:
    try:
        array = np.array(state, np.float32)
    except (TypeError, ValueError):
        array = np.zeros(0, np.float32)
    if array.ndim != 1 or not 0 < len(array) <= LONGEST_STATE:
        raise BadAnswer("make_state", state, f"a flat list or array of 1 to {LONGEST_STATE} numbers")
    if size is not None and len(array) != size:
        raise BadAnswer("make_state", state, f"{size} numbers every time, as at an episode's start, not {len(array)}")
    return array


def as_readings(readings: Any, function: str) -> Readings:
    try:
        left, middle, right = readings
        return float(left), float(middle), float(right)
    except (TypeError, ValueError):
        raise BadAnswer(function, readings, "three numbers, one for each sensor") from None


def as_column(answer: Any, count: int, function: str) -> Array:
    column = np.asarray(answer)
    if column.shape not in ((count,), (count, 1)) or column.dtype.kind not in "fiu":
        raise BadAnswer(function, answer, f"{count} numbers, one for each transition")
    return column.reshape(count)


def as_batch(batch: Any) -> tuple[Any, Any, Any, Any, Any]:
    """States, actions, rewards, next states and whether each step terminated, whatever types a buffer keeps."""
    try:
        states, actions, rewards, next_states, terminated = batch
        return (
            np.asarray(states, np.float32),
            np.asarray(actions, np.intp).ravel(),
            np.asarray(rewards, np.float32).ravel(),
            np.asarray(next_states, np.float32),
            np.asarray(terminated, bool).ravel(),
        )
    except (TypeError, ValueError):
        expected = "five arrays: states, actions, rewards, next_states and terminated"
        raise BadAnswer("sample", batch, expected) from None


def setting(name: str, value: Any, most: int) -> int:
    if not 1 <= as_number(value, name, finite=True) <= most or value != int(value):
        raise BadAnswer(name, value, f"a whole number from 1 to {most:,}")
    return int(value)


def new_target(agent: Any, online: Network) -> Network:
    target = agent.new_target(online)
    if not isinstance(target, Network):
        raise BadAnswer("new_target", target, "a network")
    return target


class Pilot:
    """Turns one drive's readings into states. Given a sweep, it calibrates first."""

    def __init__(self, agent: Any, sweep: Sequence[Readings] | None = None) -> None:
        self._agent = agent
        self._calibrated = sweep is not None
        self._calibration = None if sweep is None else agent.calibrate(list(sweep))
        self.history: list[Readings] = []

    def see(self, readings: Readings, size: int | None = None) -> Array:
        if self._calibrated:
            readings = as_readings(self._agent.rescale(readings, self._calibration), "rescale")
        self.history.append(readings)
        return as_state(self._agent.make_state(self.history[:]), size)


@dataclass
class Record:
    """One entry for each training episode."""

    rewards: list[float] = field(default_factory=list)
    completed: list[bool] = field(default_factory=list)
    epsilons: list[float] = field(default_factory=list)
    steps: list[int] = field(default_factory=list)  # since training began


class Learner:
    """`agent` is anything with the names of the starter, such as that module itself."""

    def __init__(self, agent: Any, seed: int, meanings: Sequence[int] = (0, 1, 2)) -> None:
        self.agent = agent
        self.record = Record()
        self.steps = 0
        self.stopped = False
        self._meanings = meanings  # what each of the network's actions does
        self._motion = twin(agent.fit_line)
        self._tracks = cycle(islice(tracks(Random(seed)), TRAINING_TRACKS))
        self.online = Network(len(Pilot(agent).see(CENTRED)), len(ACTIONS), seed)
        self._target = new_target(agent, self.online)
        self._optimiser = Adam(self.online, as_number(agent.LEARNING_RATE, "LEARNING_RATE", finite=True))
        self._gamma, self._tau = (as_number(getattr(agent, name), name, finite=True) for name in ("GAMMA", "TAU"))
        self._batch, self._every, capacity = (
            setting(name, getattr(agent, name), most) for name, most in LARGEST.items()
        )
        self._buffer = agent.ReplayBuffer(capacity)

    def best_actions(self, states: Sequence[Array]) -> list[int]:
        actions: list[int] = self.online(states).argmax(axis=1).tolist()
        return actions

    def train(self, budget: int) -> Iterator[None]:
        """Yields after each episode, until `should_stop` says so or `budget` steps are taken in all."""
        agent = self.agent
        record = self.record
        while self.steps < budget and not self.stopped:
            epsilon = as_number(agent.exploration_rate(len(record.steps)), "exploration_rate", finite=True)
            drive = Drive(next(self._tracks), motion=self._motion)
            record.rewards.append(self._episode(drive, epsilon, budget))
            record.completed.append(drive.completed)
            record.epsilons.append(epsilon)
            record.steps.append(self.steps)
            self.stopped = bool(agent.should_stop(record.rewards[:], record.completed[:]))
            yield

    def _episode(self, drive: Drive, epsilon: float, budget: int) -> float:
        agent = self.agent
        online = self.online
        pilot = Pilot(self.agent)
        choose: Callable[..., Any] = agent.choose_action
        memory: dict[Any, Any] = {}
        state = pilot.see(as_readings(agent.add_noise(drive.readings), "add_noise"), online.inputs)
        total = 0.0
        while not drive.over and self.steps < budget:
            action = choose(online(state), epsilon)
            if action.__class__ is not int or not 0 <= action < len(ACTIONS):
                action = as_action(action, len(ACTIONS), "choose_action")
            move = drive.move(self._meanings[action])
            reward = as_number(agent.reward(move, memory), "reward", finite=True)
            next_state = pilot.see(as_readings(agent.add_noise(move.readings), "add_noise"), online.inputs)
            self._buffer.add(state, action, reward, next_state, drive.terminated)
            state = next_state
            total = total + reward
            self.steps += 1
            if self.steps % self._every == 0 and self.steps >= self._batch and len(self._buffer) >= self._batch:
                self._learn()
        return total

    def _learn(self) -> None:
        agent = self.agent
        online = self.online
        states, actions, rewards, next_states, terminated = as_batch(self._buffer.sample(self._batch))
        targets = agent.td_targets(online, self._target, rewards, next_states, terminated, self._gamma)
        activations = online.forward(states)
        as_column(targets, len(states), "td_targets")
        errors = agent.td_errors(activations[-1], actions, np.asarray(targets))
        self._optimiser.step(online.gradient(activations, actions, as_column(errors, len(states), "td_errors")))
        agent.soft_update(self._target, online, self._tau)
