"""The probes behind `student.call`, `student.new` and `Instance`. Arguments come pickled, and answers go as data."""

import io
import pickle
from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct

from graders.sandbox.guest.answers import as_data
from graders.sandbox.guest.blame import described
from graders.sandbox.guest.code import Code, once
from graders.sandbox.guest.console import Stopped

Wanted = Literal["data", "handle", "nothing"]


class Target(Struct):
    """Something of the student's: a name in the starter, or an attribute of a kept object."""

    path: str  # dotted. It is empty for the kept object itself
    shown: str  # its name in feedback
    kept: int | None = None  # the number of that object
    is_students: bool = True  # or else the lab made the object, and answers for its faults
    stand_ins: list[str] = []  # to put in first
    is_own: bool = False  # the student's own is wanted, even where a stand-in has replaced it


def read(code: Code, target: Target, wanted: Wanted) -> Any:
    return _answer(code, _found(code, target, target.path), target, wanted)


def call(code: Code, target: Target, wanted: Wanted, arguments: bytes) -> Any:
    function = _found(code, target, target.path)
    positional, keywords = _Unpickler(code, arguments).load()
    return _answer(code, _blaming(code, target, lambda: function(*positional, **keywords)), target, wanted)


def write(code: Code, target: Target, value: bytes) -> None:
    _found(code, target, target.path)  # a new attribute would be one that the student's code never reads
    parent, _, attribute = target.path.rpartition(".")
    owner = _found(code, target, parent)
    new = _Unpickler(code, value).load()
    _blaming(code, target, lambda: setattr(owner, attribute, new))


def keep(code: Code, value: bytes) -> int:
    return _number_for(code, _Unpickler(code, value).load())


def new_tensor(values: Any, dtype: str, requires_grad: bool) -> Any:
    import torch

    return torch.tensor(values, dtype=getattr(torch, dtype), requires_grad=requires_grad)


@once
def _kept(code: Code) -> list[Any]:
    return []


def _number_for(code: Code, value: Any) -> int:
    _kept(code).append(value)
    return len(_kept(code)) - 1


def _found(code: Code, target: Target, path: str) -> Any:
    if target.kept is None:
        found = code.find(path, stand_ins=target.stand_ins)
        return code.replaced.get(target.shown, found) if target.is_own else found
    value = _kept(code)[target.kept]
    for attribute in filter(None, path.split(".")):
        try:
            value = getattr(value, attribute)
        except AttributeError as error:
            # A property may raise this about another name. That is an exception like any other.
            if not target.is_students or error.name != attribute:
                raise
            owner = "None" if value is None else f"Your {type(value).__name__}"
            raise Stopped("answer", f"{target.shown} is missing. {owner} has no attribute {attribute}.") from None
    return value


def _blaming(code: Code, target: Target, action: Callable[[], Any]) -> Any:
    """What the student made can fail without running a line of theirs, such as a loss that has no gradient."""
    try:
        return action()
    except Exception as error:
        if target.is_students and described(error, code.sources)[0] == "grader":
            raise Stopped("exception", f"{type(error).__name__}: {error}") from None
        raise


def _answer(code: Code, value: Any, target: Target, wanted: Wanted) -> Any:
    if wanted == "nothing" or value is None:
        return None
    return _number_for(code, value) if wanted == "handle" else as_data(value, target.shown)


class _Unpickler(pickle.Unpickler):
    def __init__(self, code: Code, pickled: bytes) -> None:
        super().__init__(io.BytesIO(pickled))
        self._objects = _kept(code)

    def persistent_load(self, number: int) -> Any:
        return self._objects[number]
