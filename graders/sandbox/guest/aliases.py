"""Replaces a function under the other names that a submission has for it."""

from collections.abc import Iterator
from types import FunctionType, ModuleType


def redirect(modules: list[ModuleType], old: object, new: object) -> None:
    """In these modules' own names, and in the default arguments of their functions and methods."""

    def swapped(value: object) -> object:
        return new if value is old else value

    for module in modules:
        for function in _functions_of(module):
            if function.__defaults__:
                function.__defaults__ = tuple(map(swapped, function.__defaults__))
            if function.__kwdefaults__:
                function.__kwdefaults__ = {name: swapped(value) for name, value in function.__kwdefaults__.items()}
        vars(module).update({name: new for name, value in vars(module).items() if value is old})


def _functions_of(module: ModuleType) -> Iterator[FunctionType]:
    """Those that it defines, and none that it imports."""
    for value in vars(module).values():
        members = vars(value).values() if issubclass(type(value), type) else [value]
        for member in members:
            if type(member) is FunctionType and member.__globals__ is vars(module):
                yield member
