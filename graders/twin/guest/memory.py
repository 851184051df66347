"""Notices code that remembers anything outside its table.

Code without memory answers the same question in the same way at any time, so probes can stand for late in a run.
"""

import sys
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from pathlib import Path
from random import Random
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from graders.sandbox.guest.loader import PACKAGE
from graders.twin.design import Refused
from graders.twin.guest.bookkeeping import kept_only_for_show

_MOST_VALUES = 20_000
_PLAIN = (int, float, str, bytes, type(None), np.generic)


def student_modules() -> list[ModuleType]:
    return [module for name, module in list(sys.modules.items()) if name.partition(".")[0] == PACKAGE]


def _student_sources() -> tuple[str, ...]:
    files = [vars(module).get("__file__") for module in student_modules()]
    return tuple(Path(file).read_text(encoding="utf-8") for file in files if file)


class MemoryWatch:
    """Watches what the student's modules hold: variables, and attributes of their classes, functions and objects.

    `skipped` are objects that are meant to change, such as the table. `also` gives more to watch, by name.
    """

    def __init__(self, skipped: Iterable[Any] = (), also: Callable[[], dict[str, Any]] = dict) -> None:
        self._also = also
        self._skipped = list(skipped)
        self._for_show = kept_only_for_show(_student_sources())
        self._before = self._look()

    def require_unchanged(self) -> None:
        now = self._look()
        for name in sorted({*now, *self._before}):
            if now.get(name) != self._before.get(name):
                raise Refused(f"it keeps a memory outside its table, in `{name}`")

    def _look(self) -> dict[str, list[Any]]:
        seen = {id(one) for one in self._skipped}
        found: dict[str, list[Any]] = {}
        for names in (*map(vars, student_modules()), self._also()):
            for name, value in _own(names):
                if name in self._for_show and not callable(value):
                    continue
                found.setdefault(name, []).extend(_contents(name, value, seen))
        return found


def _own(names: Any) -> list[tuple[str, Any]]:
    return [(name, value) for name, value in names.items() if not name.startswith("__")]


def _contents(name: str, root: Any, seen: set[int]) -> list[Any]:
    """The numbers and texts within a value, in a fixed order."""
    found: list[Any] = []
    waiting = [root]
    while waiting:
        value = waiting.pop()
        if isinstance(value, _PLAIN):
            found.append(value if value == value else "nan")
        elif id(value) in seen:
            pass
        elif isinstance(value, np.ndarray):
            found.append(zlib.crc32(value.tobytes()))
        elif isinstance(value, count):
            found.append(repr(value))
        elif isinstance(value, Iterator) and not hasattr(value, "write"):
            raise Refused(f"it may keep a memory in the iterator `{name}`")
        else:
            seen.add(id(value))
            waiting += _parts(value)
        if len(found) + len(waiting) > _MOST_VALUES:
            raise Refused(f"`{name}` is too large to be watched for changes")
    return found


def _parts(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [*value, *value.values()]
    if isinstance(value, list | tuple | set | frozenset | deque):
        return list(value)
    if isinstance(value, ModuleType | Random):
        return []
    if isinstance(value, staticmethod | classmethod):
        return [value.__func__]
    if isinstance(value, FunctionType):
        if not _is_the_students(value):
            return []
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        return [*cells, value.__defaults__, value.__kwdefaults__, *(part for _, part in _own(vars(value)))]
    if isinstance(value, type):
        return [part for _, part in _own(vars(value))] if _is_the_students(value) else []
    if hasattr(value, "__self__"):
        return [value.__self__]
    if _is_the_students(type(value)) or type(value).__name__ == "SimpleNamespace":
        slots = [getattr(value, name, None) for name in getattr(value, "__slots__", ())]
        return [*slots, *getattr(value, "__dict__", {}).values()]
    return []


def _is_the_students(definition: Any) -> bool:
    return str(definition.__module__).partition(".")[0] == PACKAGE
