"""A learnt table as a JSON file."""

from typing import Any, Literal

import msgspec


class SavedTable(msgspec.Struct):
    format: Literal[1]
    task: Literal["angle", "hover"]
    actions: int
    q_table: list[tuple[Any, Any]]  # keys and values
    n_table: list[tuple[Any, Any]]


def dumps(controller: Any, task: Any) -> bytes:
    tables = (list(getattr(controller, name, {}).items()) for name in ("q_table", "n_table"))
    return msgspec.json.encode(
        SavedTable(1, task, int(controller.NUM_ACTIONS), *tables), enc_hook=lambda value: value.tolist()
    )


def loads(content: bytes) -> SavedTable:
    return msgspec.json.decode(content, type=SavedTable)


def restore(controller: Any, saved: SavedTable) -> None:
    if saved.actions != controller.NUM_ACTIONS:
        raise ValueError(f"it was learnt with {saved.actions} actions, and NUM_ACTIONS is now {controller.NUM_ACTIONS}")
    if any(value is None for _, value in saved.q_table):
        raise ValueError("some of its values had diverged")
    controller.q_table.update((_hashable(key), value) for key, value in saved.q_table)
    controller.n_table.update((_hashable(key), value) for key, value in saved.n_table)


def _hashable(key: Any) -> Any:
    return tuple(map(_hashable, key)) if isinstance(key, list) else key
