"""The judge's end of a typed call. Probes are passed as functions, so mypy checks what crosses into the sandbox."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from inspect import signature
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from graders.sandbox.guest.remote import PerItem
from graders.sandbox.host.session import Session
from graders.sandbox.wire import Probe


def call_probe(session: Session, probe: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
    arguments = _in_order(probe, 1, arguments, keywords)
    return _answer(session, Probe(probe.__module__, probe.__name__), probe, arguments)


class RemoteObject:
    """Stands for an object in the sandbox. Its methods can be called; its attributes cannot be read."""

    def __init__(self, session: Session, kind: Any, is_shared: bool, /, *arguments: Any, **keywords: Any) -> None:
        arguments = _in_order(kind.__init__, 2, arguments, keywords)
        self._session = session
        self._kind = kind
        self._number = session.call(Probe(kind.__module__, kind.__name__, is_shared=is_shared), arguments, returns=int)

    def __getattr__(self, name: str) -> Callable[..., Any]:
        return partial(self._call, getattr(self._kind, name))

    def _call(self, method: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
        arguments = _in_order(method, 1, arguments, keywords)
        probe = Probe(method.__module__, method.__name__, owner=self._number)
        return _answer(self._session, probe, method, arguments)


def _in_order(
    function: Callable[..., Any], skipped: int, arguments: tuple[Any, ...], keywords: dict[str, Any]
) -> tuple[Any, ...]:
    """Keywords become positional. `skipped` counts the first parameters, which the sandbox fills in itself."""
    if not keywords:
        return arguments
    bound = signature(function).bind(*[None] * skipped, *arguments, **keywords)
    bound.apply_defaults()
    return bound.args[skipped:]


def _answer(session: Session, probe: Probe, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """Whatever comes back must be of the type that the function is annotated to return."""
    kind = _return_type(function)
    if get_origin(kind) is Iterator:
        return session.stream(probe, arguments, yields=get_args(kind)[0])
    answer = session.call(probe, arguments, returns=kind)
    is_per_item = get_origin(kind) is Annotated and kind.__metadata__ == get_args(PerItem)[1:]
    if is_per_item and len(answer) != len(arguments[-1]):
        session.reject()
    return answer


@cache
def _return_type(function: Callable[..., Any]) -> Any:
    return get_type_hints(function, include_extras=True)["return"]
