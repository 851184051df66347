"""The sandbox's end of a typed call. The judge names a probe, and its annotations say how to decode the arguments."""

import sys
from collections.abc import Callable
from functools import cache
from inspect import signature
from typing import Annotated, Any, TypeVar, get_type_hints

import msgspec

from graders.sandbox.guest.code import Code

T = TypeVar("T")

# What a probe returns that answers each item of its last argument. The judge rejects a list of any other length.
PerItem = Annotated[list[T], "one for each item"]


@cache
def parameter_types(function: Callable[..., Any], skipped: int) -> tuple[Any, ...]:
    """Without the first few parameters, which the sandbox fills in itself."""
    hints = get_type_hints(function)
    return tuple(hints[name] for name in list(signature(function).parameters)[skipped:])


@cache
def _decoder(function: Callable[..., Any], skipped: int, count: int) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(tuple[parameter_types(function, skipped)[:count]])  # type: ignore[misc]


def call_probe(code: Code, module: str, name: str, count: int, arguments: bytes) -> Any:
    probe = getattr(sys.modules[module], name)
    return probe(code, *_decoder(probe, 1, count).decode(arguments))


def create_object(code: Code, is_shared: bool, module: str, name: str, count: int, arguments: bytes) -> int:
    """The object stays here. The judge gets a number by which to call its methods."""
    kind = getattr(sys.modules[module], name)
    objects = code.memory.setdefault("objects", [])
    decoded = _decoder(kind.__init__, 2, count).decode(arguments)
    objects.append(code.shared(kind, *decoded) if is_shared else kind(code, *decoded))
    return len(objects) - 1


def call_method(code: Code, number: int, name: str, count: int, arguments: bytes) -> Any:
    target = code.memory["objects"][number]
    method = getattr(type(target), name)
    return method(target, *_decoder(method, 1, count).decode(arguments))
