"""What the line car's rule checks call inside the sandbox."""

import gc
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from environments.episodes import BadAnswer, as_action, as_number
from environments.linecar import learner
from environments.linecar.floors import CENTRED, FLOOR_READING
from environments.linecar.learner import Learner, as_batch, as_readings, as_state
from environments.linecar.motion import fitted
from environments.linecar.network import Network
from environments.linecar.physics import ACTIONS, Move, Pose
from graders.labs.linecar.stand_ins import inverts_the_flag, state_size, student_module
from graders.sandbox.guest.code import Code, need
from graders.sandbox.guest.seeding import seed_everything
from graders.sandbox.guest.tabular.probes import Subject
from graders.sandbox.guest.tabular.tables import QTable

_ID = 128  # a transition's number is stored in its states as this many parts, which any float type holds exactly
_MOST_OBJECTS = 20_000  # that are looked at inside a buffer


def _as_written(code: Code, **constants: float) -> Any:
    """The submission without stand-ins.

    A function that reads a constant in place of its parameter learns the same, so cases set both.
    """
    module = code.module("line_follower")
    code.memory.setdefault("declared", dict(vars(module)))
    vars(module).update(constants)
    return module


def declared(code: Code, name: str) -> float:
    """A constant as the file sets it, or 0 if it is no number."""
    _as_written(code)
    value = code.memory["declared"].get(name)
    return float(value) if isinstance(value, int | float) else 0.0


class _Chooser(Subject):
    """The ε-greedy check writes its values into a table, and the student's function gets that row."""

    def __init__(self, code: Code) -> None:
        self._choose = need(_as_written(code), "choose_action")
        self.table, self.state, self.other = QTable(np.zeros((2, len(ACTIONS)), np.float32), len(ACTIONS)), 0, 1

    def update(self, action: int, reward: float, next_state: Any, terminated: bool, alpha: float, gamma: float) -> Any:
        raise NotImplementedError

    def choose(self, epsilon: float) -> int:
        # A copy, as in training, where changing the values does no harm.
        return as_action(self._choose(self.table.q[self.state].copy(), epsilon), len(ACTIONS), "choose_action")


def subject(code: Code) -> Subject:
    return _Chooser(code)


def fits(code: Code, cases: list[list[list[float]]]) -> list[tuple[float, float]]:
    return [fitted(need(_as_written(code), "fit_line"), *case) for case in cases]


def states(code: Code, histories: list[list[list[float]]]) -> list[list[list[float]]]:
    """The state after each step of each history."""
    module, seen = _as_written(code), []
    for history in histories:
        seed_everything(0)  # or a state with noise in it would tell any two moments apart
        steps = [tuple(readings) for readings in history]
        seen.append([as_state(need(module, "make_state")(steps[: end + 1])).tolist() for end in range(len(steps))])
    return seen


def takes_a_long_history(code: Code) -> bool:
    with suppress(Exception):
        for readings in (CENTRED, (FLOOR_READING,) * 3):
            as_state(_as_written(code).make_state([readings] * 20))
        return True
    return False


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


def fill_levels(code: Code, capacity: int, count: int, batches: int, sampled: list[int]) -> Iterator[tuple[Any, ...]]:
    """Add numbered transitions to one buffer, and yield a `replay.Level` after each. Some levels are `sampled`."""
    size = state_size(code)
    buffer = need(_as_written(code, BUFFER_SIZE=capacity, BATCH_SIZE=count), "ReplayBuffer")(capacity)
    for added in range(1, max(sampled) + 1):
        state = np.full(size, added / _ID, np.float32)
        buffer.add(state, added % 3, added + 0.5, -state, added % 4 == 0)
        length = _length(buffer)
        rows: dict[Any, int] = {}
        drawn: list[list[int]] = []
        try:
            # As in training, a batch is asked for only when the buffer says that it holds enough.
            while added in sampled and length >= count and len(drawn) < batches and _length(buffer) == length:
                drawn.append([rows.setdefault(row, len(rows)) for row in _rows(buffer.sample(count), size)])
        except Exception:
            if length == min(added, capacity):  # or else the wrong length is the finding
                raise
        stored = _numbers_inside(buffer) if added <= 3 * capacity else set()
        kept = [number for number in range(1, added + 1) if number + 0.5 in stored]
        yield added, length, _length(buffer), kept, list(rows), drawn


def _length(buffer: Any) -> int:
    """len() would raise in our own frame, and a bad answer would then count as the grader's fault."""
    length = need(buffer, "__len__")()
    if not hasattr(length, "__index__") or length < 0:
        raise BadAnswer("__len__", length, "a whole number, 0 or more")
    return int(length)


def _numbers_inside(buffer: Any) -> set[float]:
    """Whatever its layout. This only decides whether a finding points at `add` or at `sample`."""
    numbers: set[float] = set()
    visited: set[int] = set()
    waiting = [buffer]
    while waiting and len(visited) < _MOST_OBJECTS:
        item = waiting.pop()
        if id(item) in visited or isinstance(item, type | ModuleType | FunctionType):
            continue
        visited.add(id(item))
        if isinstance(item, float | np.floating):
            numbers.add(float(item))
        elif isinstance(item, np.ndarray) and item.dtype.kind == "f":
            numbers.update(item.flat[:_MOST_OBJECTS].tolist())
        elif isinstance(item, np.ndarray) and item.dtype.kind == "O":
            waiting.extend(islice(item.flat, _MOST_OBJECTS))
        else:
            waiting.extend(gc.get_referents(item))
    return numbers


def length_of_a_new_buffer(code: Code, capacity: int) -> int:
    return _length(need(_as_written(code), "ReplayBuffer")(capacity))


def buffer_inverts_the_flag(code: Code) -> bool:
    vars(_as_written(code)).update(code.memory["declared"])
    return inverts_the_flag(code)


def _rows(batch: Any, size: int) -> Iterator[tuple[float, int, float, float, bool]]:
    before, actions, paid, after, ended = as_batch(batch)
    if not before.shape == after.shape == (len(actions), size) or not len(actions) == len(paid) == len(ended) <= 256:
        shapes = [part.shape for part in (before, actions, paid, after, ended)]
        raise BadAnswer("sample", shapes, "five arrays with one row for each transition asked for, unlike these shapes")
    columns = (before[:, -1] * _ID, actions, paid, after[:, -1] * _ID, ended)
    return zip(*(column.tolist() for column in columns), strict=True)


def _reader(first: int, size: int) -> Network:
    """A real network whose values are three of its inputs, from the `first` on."""
    network, eye = Network(size, seed=0), np.eye(3)
    network.parameters = 0
    w1, _, w2, _, w3, _ = network.layers
    w1[first : first + 3, :6], w2[:6, :6], w3[:6] = np.hstack([eye, -eye]), np.eye(6), np.vstack([eye, -eye])
    return network


def _shaped(answer: Any, function: str) -> tuple[list[int], list[float]]:
    try:
        array = np.asarray(answer)
    except ValueError:  # rows of different lengths
        array = np.asarray(None)
    if array.dtype.kind not in "fiu" or array.size > 1000:
        raise BadAnswer(function, answer, "an array with one number for each transition")
    return list(array.shape), array.astype(float).ravel().tolist()


def targets(code: Code, cases: list[list[Any]]) -> list[tuple[list[int], list[float]]]:
    size = max(state_size(code), 6)
    online, target = _reader(3, size), _reader(0, size)
    seen = []
    for rows, gamma in cases:
        paid, values, online_values, ended = zip(*rows, strict=True)
        next_states = np.hstack([values, online_values, np.zeros((len(rows), size - 6))], dtype=np.float32)
        td_targets = need(_as_written(code, GAMMA=gamma, BATCH_SIZE=len(rows)), "td_targets")
        answer = td_targets(online, target, np.array(paid, np.float32), next_states, np.array(ended), gamma)
        seen.append(_shaped(answer, "td_targets"))
    return seen


def errors(code: Code, as_column: bool, cases: list[list[Any]]) -> list[tuple[list[int], list[float]]]:
    seen = []
    for rows in cases:
        values, actions, aims = zip(*rows, strict=True)
        td_errors = need(_as_written(code, BATCH_SIZE=len(rows)), "td_errors")
        given = np.array(aims, np.float32).reshape((-1, 1) if as_column else -1)
        seen.append(_shaped(td_errors(np.array(values, np.float32), np.array(actions, np.intp), given), "td_errors"))
    return seen


def _networks(code: Code) -> tuple[Network, Network]:
    """The target network and the online one."""
    online = Network(state_size(code), seed=7)
    target = learner.new_target(_as_written(code), online)
    if target.parameters.shape != online.parameters.shape:
        raise BadAnswer("new_target", target, "a network of the same shape as the online one")
    return target, online


def new_target_facts(code: Code) -> tuple[bool, bool]:
    """Whether it shares its weights with the online network, and whether they are equal."""
    target, online = _networks(code)
    return np.shares_memory(target.parameters, online.parameters), np.array_equal(target.parameters, online.parameters)


def soft_updates(code: Code, cases: list[list[float]]) -> list[list[float]]:
    """With all of each network's weights equal: the least and greatest of the target's, then of the online one's."""
    if "networks" not in code.memory:
        code.memory["networks"] = _networks(code)
    target, online = code.memory["networks"]
    seen = []
    for target_weight, online_weight, tau in cases:
        target.parameters, online.parameters = target_weight, online_weight
        need(_as_written(code, TAU=tau), "soft_update")(target, online, tau)
        seen.append([float(end(network.parameters)) for network in (target, online) for end in (np.min, np.max)])
    return seen


def rehearse(code: Code, steps: int) -> Iterator[float]:
    """Train, for code that goes by counters of its own. Yields each episode's ε, as far as training gets."""
    if code.avoid:
        return
    with suppress(Exception):  # a fault here is for another check
        student = Learner(student_module(code), 0)
        for _ in student.train(learner.BUDGET // 4):
            yield student.record.epsilons[-1]
            if student.steps >= steps and student.record.epsilons[-1] < 1:
                return


def constants(code: Code, names: list[str]) -> list[float]:
    module = _as_written(code)
    for name, most in learner.LARGEST.items():
        learner.setting(name, need(module, name), most)
    return [as_number(need(module, name), name, finite=True) for name in names]


def epsilons(code: Code, episodes: list[int]) -> list[float]:
    rate = need(_as_written(code), "exploration_rate")
    return [as_number(rate(episode), "exploration_rate", finite=True) for episode in episodes]


def stops(code: Code, records: list[list[Any]]) -> list[bool]:
    answers = [need(_as_written(code), "should_stop")(*record) for record in records]
    for answer in answers:
        if getattr(answer, "size", 1) != 1:
            raise BadAnswer("should_stop", answer, "True or False")
    return list(map(bool, answers))


def noisy(code: Code, cases: list[list[float]]) -> list[tuple[float, float, float]]:
    add_noise = need(student_module(code), "add_noise")
    return [as_readings(add_noise(tuple(readings)), "add_noise") for readings in cases]


def rescaled(code: Code, cases: list[list[Any]]) -> list[tuple[float, float, float]]:
    """For each sweep and readings, what the readings become once a filter in `rescale`, if any, has settled."""
    module, seen = student_module(code), []
    for sweep, readings in cases:
        calibration = need(module, "calibrate")(list(map(tuple, sweep)))
        answers = [need(module, "rescale")(tuple(readings), calibration) for _ in range(20)]
        seen.append(as_readings(answers[-1], "rescale"))
    return seen
