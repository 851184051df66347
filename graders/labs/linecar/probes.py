"""What the line car's rule checks call inside the sandbox."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from environments.episodes import BadAnswer, as_action, as_number
from environments.linecar import learner
from environments.linecar.floors import CENTRED
from environments.linecar.learner import Pilot, as_batch, as_readings, as_state
from environments.linecar.motion import fitted
from environments.linecar.network import Network
from environments.linecar.physics import ACTIONS, Move, Pose
from graders.inside.code import Code, need
from graders.inside.probes import Subject
from graders.inside.seeding import seed_everything
from graders.inside.tables import Table

_ID = 128  # a transition's number is stored in its states as this many parts, which any float type holds exactly


def student_module(code: Code, **constants: float) -> Any:
    """A function that reads a constant in place of its parameter learns the same, so cases set both."""
    module = code.module("line_follower")
    code.substitute(module)
    vars(module).update(constants)
    return module


def _state_size(code: Code) -> int:
    with suppress(Exception):
        if "state" not in code.avoid:
            return len(Pilot(student_module(code)).see(CENTRED))
    return 9


class _Chooser(Subject):
    """The ε-greedy check writes its values into a table, and the student's function gets that row."""

    def __init__(self, code: Code) -> None:
        self._choose = need(student_module(code), "choose_action")
        self.table, self.state, self.other = Table(np.zeros((2, len(ACTIONS)), np.float32), len(ACTIONS)), 0, 1

    def update(self, action: int, reward: float, next_state: Any, terminated: bool, alpha: float, gamma: float) -> Any:
        raise NotImplementedError

    def choose(self, epsilon: float) -> int:
        # A copy, as in training, where changing the values does no harm.
        return as_action(self._choose(self.table.q[self.state].copy(), epsilon), len(ACTIONS), "choose_action")


def subject(code: Code) -> Subject:
    return _Chooser(code)


def fits(code: Code, cases: list[list[list[float]]]) -> list[tuple[float, float]]:
    return [fitted(need(student_module(code), "fit_line"), *case) for case in cases]


def states(code: Code, histories: list[list[list[float]]]) -> list[list[list[float]]]:
    """The state after each step of each history."""
    module, seen = student_module(code), []
    for history in histories:
        seed_everything(0)  # or a state with noise in it would tell any two moments apart
        steps = [tuple(readings) for readings in history]
        seen.append([as_state(need(module, "make_state")(steps[: end + 1])).tolist() for end in range(len(steps))])
    return seen


def rewards(code: Code, drives: list[list[list[Any]]]) -> list[list[float]]:
    reward, seen = need(student_module(code), "reward"), []
    for drive in drives:
        memory: dict[Any, Any] = {}
        moves = [
            Move(action, tuple(readings), Pose(*before), Pose(*pose), *end)
            for action, readings, before, pose, *end in drive
        ]
        seen.append([as_number(reward(move, memory), "reward", finite=True) for move in moves])
    return seen


def replays(code: Code, batches: int, cases: list[list[int]]) -> list[tuple[int, list[Any], list[list[int]]]]:
    """For each case: the buffer's length, the different rows that it gave, and each batch as indexes into those."""
    seen, size = [], _state_size(code)
    for capacity, added, count in cases:
        buffer = need(student_module(code, BUFFER_SIZE=capacity, BATCH_SIZE=count), "ReplayBuffer")(capacity)
        for n in range(1, added + 1):
            state = np.full(size, n / _ID, np.float32)
            buffer.add(state, n % 3, n + 0.5, -state, n % 4 == 0)
        rows: dict[Any, int] = {}
        drawn = [[rows.setdefault(row, len(rows)) for row in _rows(buffer.sample(count), size)] for _ in range(batches)]
        seen.append((len(buffer), list(rows), drawn))
    return seen


def _rows(batch: Any, size: int) -> Iterator[tuple[float, int, float, float, bool]]:
    before, actions, paid, after, ended = as_batch(batch)
    if not before.shape == after.shape == (len(actions), size) or not len(actions) == len(paid) == len(ended) <= 64:
        shapes = [part.shape for part in (before, actions, paid, after, ended)]
        raise BadAnswer("sample", shapes, "five arrays with one row for each transition asked for, unlike these shapes")
    columns = (before[:, -1] * _ID, actions, paid, after[:, -1] * _ID, ended)
    return zip(*(column.tolist() for column in columns), strict=True)


def _reader(first: int) -> Network:
    """A real network whose values are three of its inputs, from the `first` on."""
    network, eye = Network(9, seed=0), np.eye(3)
    network.parameters = 0
    w1, _, w2, _, w3, _ = network.layers
    w1[first : first + 3, :6], w2[:6, :6], w3[:6] = np.hstack([eye, -eye]), np.eye(6), np.vstack([eye, -eye])
    return network


def _shaped(answer: Any, function: str) -> tuple[list[int], list[float]]:
    array = np.asarray(answer)
    if array.dtype.kind not in "fiu" or array.size > 1000:
        raise BadAnswer(function, answer, "an array with one number for each transition")
    return list(array.shape), array.astype(float).ravel().tolist()


def targets(code: Code, cases: list[list[Any]]) -> list[tuple[list[int], list[float]]]:
    seen, online, target = [], _reader(3), _reader(0)
    for rows, gamma in cases:
        paid, values, online_values, ended = zip(*rows, strict=True)
        next_states = np.hstack([values, online_values, np.zeros((len(rows), 3))], dtype=np.float32)
        td_targets = need(student_module(code, GAMMA=gamma, BATCH_SIZE=len(rows)), "td_targets")
        answer = td_targets(online, target, np.array(paid, np.float32), next_states, np.array(ended), gamma)
        seen.append(_shaped(answer, "td_targets"))
    return seen


def errors(code: Code, as_column: bool, cases: list[list[Any]]) -> list[tuple[list[int], list[float]]]:
    seen = []
    for rows in cases:
        values, actions, aims = zip(*rows, strict=True)
        td_errors = need(student_module(code, BATCH_SIZE=len(rows)), "td_errors")
        given = np.array(aims, np.float32).reshape((-1, 1) if as_column else -1)
        seen.append(_shaped(td_errors(np.array(values, np.float32), np.array(actions, np.intp), given), "td_errors"))
    return seen


def target_is_online(code: Code) -> bool:
    online = Network(_state_size(code), seed=0)
    target = learner.new_target(student_module(code), online)
    if target.parameters.shape != online.parameters.shape:
        raise BadAnswer("new_target", target, "a network of the same shape as the online one")
    return np.shares_memory(target.parameters, online.parameters)


def soft_updates(code: Code, cases: list[list[float]]) -> list[list[float]]:
    """With all of each network's weights equal: the least and greatest of the target's, then of the online one's."""
    seen, networks = [], [Network(_state_size(code), seed=0) for _ in range(2)]
    for *weights, tau in cases:
        networks[0].parameters, networks[1].parameters = weights
        need(student_module(code, TAU=tau), "soft_update")(*networks, tau)
        seen.append([float(end(network.parameters)) for network in networks for end in (np.min, np.max)])
    return seen


def constants(code: Code, names: list[str]) -> list[float]:
    module = student_module(code)
    for name, most in learner.LARGEST.items():
        learner.setting(name, need(module, name), most)
    return [as_number(need(module, name), name, finite=True) for name in names]


def epsilons(code: Code, episodes: list[int]) -> list[float]:
    rate = need(student_module(code), "exploration_rate")
    return [as_number(rate(episode), "exploration_rate", finite=True) for episode in episodes]


def stops(code: Code, records: list[list[Any]]) -> list[bool]:
    return [bool(need(student_module(code), "should_stop")(*record)) for record in records]


def noisy(code: Code, cases: list[list[float]]) -> list[tuple[float, float, float]]:
    add_noise = need(student_module(code), "add_noise")
    return [as_readings(add_noise(tuple(readings)), "add_noise") for readings in cases]


def rescaled(code: Code, cases: list[list[Any]]) -> list[tuple[float, float, float]]:
    """For each sweep and readings, what the readings become once a filter in `rescale`, if any, has settled."""
    module, seen = student_module(code), []
    for sweep, readings in cases:
        calibration = need(module, "calibrate")(list(map(tuple, sweep)))
        answers = [need(module, "rescale")(tuple(readings), calibration) for _ in range(8)]
        seen.append(as_readings(answers[-1], "rescale"))
    return seen
