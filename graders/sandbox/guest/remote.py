"""The sandbox's end of a typed call. The judge names a probe, and its annotations say how to decode the arguments."""

import sys
from collections.abc import Callable
from functools import cache
from inspect import signature
from typing import Annotated, Any, TypeVar, get_type_hints

from msgspec import Raw
from msgspec.msgpack import Decoder

from graders.sandbox.guest.code import Code
from graders.sandbox.wire import Probe

T = TypeVar("T")

# What a probe returns that answers each item of its last argument. The judge rejects a list of any other length.
PerItem = Annotated[list[T], "one for each item"]


class Probes:
    """Runs the judge's calls on one import of a submission."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self._objects: list[Any] = []

    def run(self, probe: Probe, arguments: list[Raw]) -> Any:
        """Calling a class gives a number, by which the judge calls the new object's methods."""
        if probe.owner is not None:
            owner = self._objects[probe.owner]
            method = getattr(type(owner), probe.name)
            return method(owner, *_decoded(method, 1, arguments))
        if probe.module not in sys.modules:
            raise RuntimeError(f"The sandbox has not loaded {probe.name}. Define it in the lab's probes.py.")
        function: Any = getattr(sys.modules[probe.module], probe.name)
        is_class = isinstance(function, type)
        if not is_class:
            return function(self._code, *_decoded(function, 1, arguments))
        values = _decoded(function.__init__, 2, arguments)
        made = self._code.shared(function, *values) if probe.is_shared else function(self._code, *values)
        self._objects.append(made)
        return len(self._objects) - 1


def _decoded(function: Callable[..., Any], skipped: int, arguments: list[Raw]) -> list[Any]:
    """`skipped` counts the first parameters, which the sandbox fills in itself. The last ones may have defaults."""
    decoders = _decoders(function, skipped)[: len(arguments)]
    return [decoder.decode(argument) for decoder, argument in zip(decoders, arguments, strict=True)]


@cache
def _decoders(function: Callable[..., Any], skipped: int) -> list["Decoder[Any]"]:
    hints = get_type_hints(function)
    return [Decoder(hints[name]) for name in list(signature(function).parameters)[skipped:]]
