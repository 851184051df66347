"""A learnt table as a JSON file."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any, Literal

import msgspec

from environments.rocket.observer import Observer

Sample = tuple[tuple[float, float, float], str]  # readings, and their state


class SavedTable(msgspec.Struct):
    format: Literal[1]
    task: Literal["angle", "hover"]
    actions: int
    q_table: list[tuple[Any, Any]]  # keys and values
    n_table: list[tuple[Any, Any]]
    samples: list[Sample] = []  # new bins often keep the states' names, so the keys alone would not show a change


def dumps(controller: Any, task: Any) -> bytes:
    tables = (list(getattr(controller, name, {}).items()) for name in ("q_table", "n_table"))
    table = SavedTable(1, task, int(controller.NUM_ACTIONS), *tables)
    with suppress(Exception):  # a state function may fail at readings that training never met
        table.samples.extend(_samples(controller, task))
    return msgspec.json.encode(table, enc_hook=lambda value: value.tolist())


def loads(content: bytes) -> SavedTable:
    return msgspec.json.decode(content, type=SavedTable)


def restore(controller: Any, saved: SavedTable) -> None:
    if saved.actions != controller.NUM_ACTIONS:
        raise ValueError(f"it was learnt with {saved.actions} actions, and NUM_ACTIONS is now {controller.NUM_ACTIONS}")
    if any(value is None for _, value in saved.q_table):
        raise ValueError("some of its values had diverged")
    for (readings, then), (_, now) in zip(saved.samples, _samples(controller, saved.task), strict=False):
        if then != now:
            raise ValueError(
                f"its states have changed. With angle, vx, vy = {readings}, the state was {then!r} and is now {now!r}. "
                "Train again, or go back to the code that learnt it"
            )
    controller.q_table.update((_hashable(key), value) for key, value in saved.q_table)
    controller.n_table.update((_hashable(key), value) for key, value in saved.n_table)


def _samples(controller: Any, task: str) -> Iterator[Sample]:
    """Always at the same readings, most of them near 0, where the edges are."""
    observer = Observer(type(controller), task)
    random = Random(0)
    for _ in range(300):
        angle, vx, vy = (round(limit * random.uniform(-1, 1) ** 3, 3) for limit in (3.1, 5, 5))
        yield (angle, vx, vy), str(observer.state((angle, vx, vy)))


def _hashable(key: Any) -> Any:
    return tuple(map(_hashable, key)) if isinstance(key, list) else key
