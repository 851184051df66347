"""Fills and samples the student's replay buffer, inside the sandbox."""

import gc
from collections.abc import Iterator
from itertools import islice
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from environments.episodes import BadAnswer
from environments.linecar.learner import as_batch
from graders.author.probes import Code, need

from .stand_ins import as_written, declared_names, inverts_the_flag, state_size

_PARTS = 128  # a transition's number is stored in its states as this many parts, which any float type holds exactly
_MOST_OBJECTS = 20_000  # that are looked at inside a buffer


class Trial(NamedTuple):
    """Transitions are added to one buffer, and after some of them it is sampled."""

    capacity: int
    asked: int
    sampled: list[int]  # how many have been added by then

    def held(self, added: int) -> range:
        return range(max(added - self.capacity, 0) + 1, added + 1)

    def describe(self, added: int) -> str:
        return f"With a capacity of {self.capacity}, {added} added, and sample({self.asked})"


class Row(NamedTuple):
    state: float
    action: int
    reward: float
    next_state: float
    terminated: bool


class Level(NamedTuple):
    added: int
    length: int
    length_after_sampling: int
    kept: list[int]  # the transitions that could be found inside the buffer
    rows: list[Row]  # the different ones that it gave
    batches: list[list[int]]  # indexes into the rows


def transition(number: int) -> Row:
    """Each part tells which transition it belongs to. Every fourth one ends its episode."""
    return Row(state=number, action=number % 3, reward=number + 0.5, next_state=-number, terminated=number % 4 == 0)


def fill_levels(code: Code, trial: Trial, most_batches: int) -> Iterator[Level]:
    """Add numbered transitions to one buffer, and describe it after each."""
    size = state_size(code)
    module = as_written(code, BUFFER_SIZE=trial.capacity, BATCH_SIZE=trial.asked)
    buffer = need(module, "ReplayBuffer")(trial.capacity)
    for added in range(1, max(trial.sampled) + 1):
        new = transition(added)
        state = np.full(size, new.state / _PARTS, np.float32)
        buffer.add(state, new.action, new.reward, -state, new.terminated)
        length = _length(buffer)
        rows: dict[Row, int] = {}
        batches: list[list[int]] = []
        # As in training, a batch is asked for only when the buffer says that it holds enough.
        is_sampled = added in trial.sampled and length >= trial.asked
        try:
            while is_sampled and len(batches) < most_batches and _length(buffer) == length:
                batches.append([rows.setdefault(row, len(rows)) for row in _rows(buffer.sample(trial.asked), size)])
        except Exception:
            if length == len(trial.held(added)):  # or else the wrong length is the finding
                raise
        stored = _numbers_inside(buffer) if added <= 3 * trial.capacity else set()
        kept = [number for number in range(1, added + 1) if transition(number).reward in stored]
        yield Level(added, length, _length(buffer), kept, list(rows), batches)


def length_of_a_new_buffer(code: Code, capacity: int) -> int:
    return _length(need(as_written(code), "ReplayBuffer")(capacity))


def buffer_inverts_the_flag(code: Code) -> bool:
    vars(as_written(code)).update(declared_names(code))
    return inverts_the_flag(code)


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


def _rows(batch: Any, size: int) -> Iterator[Row]:
    before, actions, paid, after, ended = as_batch(batch)
    if not before.shape == after.shape == (len(actions), size) or not len(actions) == len(paid) == len(ended) <= 256:
        shapes = [part.shape for part in (before, actions, paid, after, ended)]
        raise BadAnswer("sample", shapes, "five arrays with one row for each transition asked for, unlike these shapes")
    columns = (before[:, -1] * _PARTS, actions, paid, after[:, -1] * _PARTS, ended)
    return map(Row, *(column.tolist() for column in columns))
