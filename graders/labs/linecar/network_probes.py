"""Calls the student's functions that work on networks and batches, inside the sandbox."""

from typing import Any, NamedTuple

import numpy as np

from environments.episodes import BadAnswer
from environments.linecar import learner
from environments.linecar.network import Network
from graders.author.probes import Code, PerItem, need

from .stand_ins import as_written, state_size

MOST_VALUES = 1000  # in one answer

Values = tuple[float, ...]  # one for each action


class Step(NamedTuple):
    reward: float
    target: Values  # each network's values of the next state
    online: Values
    terminated: bool


class Batch(NamedTuple):
    steps: list[Step]
    gamma: float


class Taken(NamedTuple):
    values: Values
    action: int
    target: float


class Array(NamedTuple):
    shape: list[int]
    values: list[float]


class Blend(NamedTuple):
    target: float  # every weight of that network
    online: float
    tau: float


class Weights(NamedTuple):
    least: float  # of the target network
    greatest: float
    least_online: float
    greatest_online: float


def targets(code: Code, batches: list[Batch]) -> PerItem[Array]:
    size = max(state_size(code), 6)
    target = _network_that_copies(0, size)
    online = _network_that_copies(3, size)
    seen = []
    for steps, gamma in batches:
        rewards = np.array([step.reward for step in steps], np.float32)
        next_states = np.array([[*step.target, *step.online, *[0] * (size - 6)] for step in steps], np.float32)
        terminated = np.array([step.terminated for step in steps])
        td_targets = need(as_written(code, GAMMA=gamma, BATCH_SIZE=len(steps)), "td_targets")
        seen.append(_as_array(td_targets(online, target, rewards, next_states, terminated, gamma), "td_targets"))
    return seen


def errors(code: Code, as_column: bool, batches: list[list[Taken]]) -> PerItem[Array]:
    seen = []
    for rows in batches:
        values = np.array([row.values for row in rows], np.float32)
        actions = np.array([row.action for row in rows], np.intp)
        given = np.array([[row.target] if as_column else row.target for row in rows], np.float32)
        td_errors = need(as_written(code, BATCH_SIZE=len(rows)), "td_errors")
        seen.append(_as_array(td_errors(values, actions, given), "td_errors"))
    return seen


class Networks:
    """An online network, and the target network that the student's `new_target` makes of it."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self._online = Network(state_size(code), seed=7)
        self._target = learner.new_target(as_written(code), self._online)
        if self._target.parameters.shape != self._online.parameters.shape:
            raise BadAnswer("new_target", self._target, "a network of the same shape as the online one")

    def share_weights(self) -> bool:
        return np.shares_memory(self._target.parameters, self._online.parameters)

    def are_equal(self) -> bool:
        return np.array_equal(self._target.parameters, self._online.parameters)

    def soft_updates(self, cases: list[Blend]) -> PerItem[Weights]:
        seen = []
        for case in cases:
            self._target.parameters = case.target
            self._online.parameters = case.online
            need(as_written(self._code, TAU=case.tau), "soft_update")(self._target, self._online, case.tau)
            seen.append(Weights(*_extremes(self._target), *_extremes(self._online)))
        return seen


def _extremes(network: Network) -> tuple[float, float]:
    return float(network.parameters.min()), float(network.parameters.max())


def _network_that_copies(first: int, size: int) -> Network:
    """A real network whose values are three of its inputs, from the `first` on."""
    network = Network(size, seed=0)
    network.parameters = 0
    w1, _, w2, _, w3, _ = network.layers
    identity = np.eye(3)
    # ReLU drops negative numbers, so each input passes through once with each sign.
    w1[first : first + 3, :6] = np.hstack([identity, -identity])
    w2[:6, :6] = np.eye(6)
    w3[:6] = np.vstack([identity, -identity])
    return network


def _as_array(answer: Any, function: str) -> Array:
    try:
        array = np.asarray(answer)
    except ValueError:  # rows of different lengths
        array = np.asarray(None)
    if array.dtype.kind not in "fiu" or array.size > MOST_VALUES:
        raise BadAnswer(function, answer, "an array with one number for each transition")
    return Array(list(array.shape), array.astype(float).ravel().tolist())
