"""Compiles the loop around a world's own functions, and keeps the result on disk."""

import hashlib
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from graders.twin import design, loop
from graders.twin.world import TwinWorld

# Without Numba's reference counts, which cost more than the physics. So compiled code cannot make arrays or lists.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}

_LONGEST_WAIT = 120  # seconds, for another process that is compiling

_lock = threading.Lock()
_compiled: dict[tuple[TwinWorld, Any], Callable[..., Any]] = {}
_registered: set[FunctionType] = set()


def compiled_play(world: TwinWorld, arguments: tuple[Any, ...], source: Any = loop.play) -> Callable[..., Any]:
    """`loop.play`, or another such loop, for this world, and for arguments of the same types as these."""
    with _lock:
        if (world, source) not in _compiled:
            _compiled[world, source] = _compile(world, arguments, source)
        return _compiled[world, source]


def _compile(world: TwinWorld, arguments: tuple[Any, ...], source: Any) -> Callable[..., Any]:
    import numba
    from numba.extending import register_jitable

    # Numba takes the attributes of a module as constants.
    constants = ModuleType("world")
    vars(constants).update({field.name: getattr(world, field.name) for field in fields(world)})
    play = FunctionType(source.__code__, {**source.__globals__, "WORLD": constants})
    used = list(_used_by([*vars(constants).values(), play], set()))
    for function in used:
        if isinstance(function, FunctionType) and function is not play and function not in _registered:
            register_jitable(forceinline=True, **_OPTIONS)(function)
            _registered.add(function)

    # Numba would notice a change to loop.py only. It names its files after the function, so the name covers the rest.
    play.__qualname__ = f"play_{_digest(used)}"
    signature = tuple(map(numba.typeof, arguments))
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(play)
    try:
        _compile_with_cache(dispatcher, signature)
    except (OSError, RuntimeError):  # there is no folder to write to, or its lock is never let go
        dispatcher = numba.njit(nogil=True, **_OPTIONS)(play)
        dispatcher.compile(signature)
    return dispatcher.get_overload(signature)  # type: ignore[no-any-return]


def _compile_with_cache(dispatcher: Any, signature: tuple[Any, ...]) -> None:
    """A second process waits for the first, and then loads what it has compiled."""
    from filelock import FileLock  # here, like Numba, since a check of the rules should not wait for it

    dispatcher.enable_caching()
    with FileLock(Path(dispatcher.stats.cache_path) / "twin.lock", timeout=_LONGEST_WAIT):
        with suppress(Exception):
            dispatcher.compile(signature)
            return
        dispatcher.recompile()  # empties a damaged cache
        dispatcher.compile(signature)


def _used_by(values: list[Any], seen: set[FunctionType]) -> Iterator[Any]:
    """These values, and all the functions and constants that the functions among them refer to."""
    for value in values:
        if not isinstance(value, FunctionType):
            yield value
        elif value not in seen and not value.__module__.startswith(("numpy", "numba")):
            seen.add(value)
            yield value
            names = list(_names_in(value.__code__))
            referred = [value.__globals__[name] for name in names if name in value.__globals__]
            referred += [cell.cell_contents for cell in value.__closure__ or ()]
            referred += value.__defaults__ or ()
            for module in [one for one in referred if isinstance(one, ModuleType)]:
                referred += [vars(module)[name] for name in names if name in vars(module)]
            yield from _used_by(referred, seen)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _digest(used: list[Any]) -> str:
    sources = [Path(str(module.__file__)).read_text(encoding="utf-8") for module in (design, loop)]
    parts = [*sources, repr(_OPTIONS), np.__version__, *map(_described, used)]
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:24]


def _described(value: Any) -> str:
    """The same text in every process, and another if the value changes."""
    if isinstance(value, FunctionType):
        return _described(value.__code__)
    if isinstance(value, CodeType):
        return repr((value.co_code, value.co_names, [_described(constant) for constant in value.co_consts]))
    if isinstance(value, np.ndarray):
        return repr((value.dtype, value.shape, value.tobytes()))
    if isinstance(value, tuple):
        return repr([_described(item) for item in value])
    if callable(value) or isinstance(value, ModuleType):
        return repr((getattr(value, "__name__", ""), getattr(value, "_fields", ())))
    return repr(value)
