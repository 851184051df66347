"""The judge's end of a typed call. Probes are passed as functions, so mypy checks what crosses into the sandbox."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from inspect import signature
from typing import Any, get_args, get_origin, get_type_hints

import msgspec

from graders.sandbox.host.session import Session


def call_probe(session: Session, probe: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
    packed = _packed(probe, 1, arguments, keywords)
    return _answer(session, probe, "call_probe", probe.__module__, probe.__name__, *packed)


class RemoteObject:
    """Stands for an object in the sandbox. Its methods can be called; its attributes cannot be read."""

    def __init__(self, session: Session, kind: Any, *arguments: Any, **keywords: Any) -> None:
        packed = _packed(kind.__init__, 2, arguments, keywords)
        self._session = session
        self._kind = kind
        self._number = session.call("create_object", kind.__module__, kind.__name__, *packed, returns=int)

    def __getattr__(self, name: str) -> Callable[..., Any]:
        return partial(self._call, getattr(self._kind, name))

    def _call(self, method: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
        packed = _packed(method, 1, arguments, keywords)
        return _answer(self._session, method, "call_method", self._number, method.__name__, *packed)


def _packed(
    function: Callable[..., Any], skipped: int, arguments: tuple[Any, ...], keywords: dict[str, Any]
) -> tuple[int, bytes]:
    if keywords:
        bound = signature(function).bind(*[None] * skipped, *arguments, **keywords)
        bound.apply_defaults()
        arguments = bound.args[skipped:]
    return len(arguments), msgspec.msgpack.encode(arguments)


def _answer(session: Session, function: Callable[..., Any], *request: Any) -> Any:
    """Whatever comes back must be of the type that the function is annotated to return."""
    kind = _return_type(function)
    if get_origin(kind) is Iterator:
        return session.stream(*request, yields=get_args(kind)[0])
    return session.call(*request, returns=kind)


@cache
def _return_type(function: Callable[..., Any]) -> Any:
    return get_type_hints(function)["return"]
