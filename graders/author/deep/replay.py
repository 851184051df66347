"""Checks a replay buffer by what comes out of it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from graders.engine.answers import Tensor
from graders.engine.named_calls import Instance
from graders.engine.student import Student
from reports.model import Finding

_CAPACITY = 10
_STAGES = (6, 10, 27)  # how many transitions have been added when it is sampled
_BATCH = 4
_SAMPLES = 60  # so that right code misses a transition less than once in a billion times
_COLUMNS = ("observations", "actions", "rewards", "next_observations", "terminated")
_TYPES = {"observations": "torch.FloatTensor", "actions": "torch.LongTensor", "next_observations": "torch.FloatTensor"}


def check_replay_buffer(student: Student, name: str) -> Iterator[Finding]:
    """`name(capacity)` makes it. It has `add` for a transition, `sample(n)` for five tensors, and a length."""
    buffer = student.new(name, _CAPACITY)
    added: list[tuple[Any, ...]] = []
    for stage in _STAGES:
        while len(added) < stage:
            added.append(_transition(len(added)))
            buffer.call("add", *added[-1])
        if fault := _first_fault(buffer, added):
            mistake, method, what = fault
            setting = f"With a capacity of {_CAPACITY}, after adding transitions 1 to {stage}"
            yield student.finding(f"{setting}, {what}", f"{name}.{method}", mistake)
            return


def _transition(number: int) -> tuple[Any, ...]:
    observation = np.array([number + 1, -0.5, 0.25], dtype=np.float32)
    return observation, number % 4, number / 8 - 1.0625, observation + np.float32(0.5), number % 3 == 2


def _first_fault(buffer: Instance, added: list[tuple[Any, ...]]) -> tuple[str, str, str] | None:
    """The mistake, the method to point at, and what happened."""
    held = min(len(added), _CAPACITY)
    if (length := buffer.call("__len__", returns=int)) != held:
        return "replay.unbounded" if length > _CAPACITY else "replay.length", "add", f"its length is {length}."
    shapes = (Tensor(_BATCH, 3), Tensor(_BATCH), Tensor(_BATCH), Tensor(_BATCH, 3), Tensor(_BATCH))
    rows = np.array([np.hstack(transition) for transition in added], dtype=float)
    batches = []
    for _ in range(_SAMPLES):
        batches.append(np.column_stack(buffer.call("sample", _BATCH, returns=shapes)))
        if (length := buffer.call("__len__", returns=int)) != held:
            return "replay.sample-removes", "sample", f"sampling changed its length from {held} to {length}."
    drawn = np.vstack(batches)
    matches = np.isclose(drawn[:, None], rows[None]).all(axis=2)
    if not matches.any(axis=1).all():
        return _not_whole(drawn[~matches.any(axis=1)], rows)

    numbers = matches.argmax(axis=1) + 1
    seen = sorted({*numbers.tolist()})
    latest = list(range(len(added) - held + 1, len(added) + 1))
    by_batch = np.sort(numbers.reshape(_SAMPLES, _BATCH))
    if (by_batch == by_batch[0]).all():
        return "replay.not-random", "sample", f"every batch has transitions {by_batch[0].tolist()}."
    if np.isin(np.diff(by_batch), (0, 1, held - _BATCH + 1)).all():
        return "replay.not-random", "sample", f"every batch is of neighbours, such as {by_batch[0].tolist()}."
    if {*seen} - {*latest}:
        return "replay.wrong-ones-dropped", "add", f"batches have transitions {seen}, not the latest {held}."
    if seen != latest:
        return "replay.some-never-drawn", "sample", f"{_SAMPLES} batches had only transitions {seen}."

    batch = buffer.call("sample", _BATCH, returns=Instance)
    for column, wanted in _TYPES.items():
        kind = batch.call("__getitem__", _COLUMNS.index(column), returns=Instance).call("type", returns=str)
        if kind != wanted:
            return "replay.dtype", "sample", f"the {column} are a {kind[:30]}, where a {wanted} is expected."
    return None


def _not_whole(strays: Any, rows: Any) -> tuple[str, str, str]:
    """`strays` are drawn rows that were never added."""
    if not strays.any():
        return "replay.empty-slots", "sample", "a batch has a row of zeros, which was never added."
    edges = (0, 3, 4, 5, 8, 9)
    for column, start, end in zip(_COLUMNS, edges, edges[1:], strict=False):
        known = np.isclose(strays[:, None, start:end], rows[None, :, start:end]).all(axis=2).any(axis=1)
        if not known.all():
            value = strays[~known][0, start:end].round(4).tolist()
            return (
                "replay.values-changed",
                "sample",
                f"the {column} of a batch have {value}, which no transition had there.",
            )
    return "replay.misaligned", "sample", "a row of a batch has parts of different transitions."
