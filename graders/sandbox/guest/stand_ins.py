"""Brings a stand-in to life among the student's names. config/stand_ins.py makes its source."""

import __future__

import ast
import traceback
from collections import deque
from collections.abc import Callable, Collection
from functools import wraps
from types import ModuleType
from typing import Any

_FILE = "<stand-in>"  # in a traceback


def made(source: str, module: ModuleType, kind: Any, on_use: Callable[[], None] = lambda: None) -> dict[str, Any]:
    """The attributes to set, by name. A `super()` in them starts after the class `kind`.

    Each function calls `on_use` first. A wrapper would stand in tracebacks, which decide whose fault an error is.
    """
    tree = ast.parse(source)
    make, *functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    make.args.args.append(ast.arg("__on_use__"))
    for function in functions:
        function.body.insert(0, ast.parse("__on_use__()").body[0])
    if not functions:  # nothing shows when a constant is read
        on_use()
    names: dict[str, Any] = {}
    code = compile(ast.fix_missing_locations(tree), _FILE, "exec", __future__.annotations.compiler_flag)
    exec(code, vars(module), names)
    attributes: dict[str, Any] = names["make"](kind, on_use)
    return attributes


def arose_in_a_stand_in(error: BaseException, student_files: Collection[str]) -> bool:
    """Whether a stand-in ran after the last line of the student's. It may not fit their code."""
    files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)]
    return [file for file in files if file == _FILE or file in student_files][-1:] == [_FILE]


def give_attributes(kind: Any, attributes: list[str], constructors: list[str], module: ModuleType) -> None:
    """From now on, objects of this class have these attributes as the reference's `constructors` set them.

    The student's own stay where they fit, since their values may be the student's design.
    """
    own_init = kind.__init__
    reference = _reference_class(kind, constructors, module)

    @wraps(own_init)
    def init(self: Any, *arguments: Any, **keywords: Any) -> None:
        own_init(self, *arguments, **keywords)
        try:
            model = reference(*arguments, **keywords)
        except Exception:
            return  # the student's code passes arguments of its own, so its attributes have to do
        for name in attributes:
            if hasattr(model, name) and not _has_one_like(self, name, getattr(model, name)):
                setattr(self, name, getattr(model, name))

    kind.__init__ = init


def _reference_class(kind: Any, constructors: list[str], module: ModuleType) -> Any:
    """A class with only the reference's constructors, on the library's class that `kind` builds on, if any."""
    package = kind.__module__.partition(".")[0]
    reference = next(base for base in kind.__mro__ if not base.__module__.startswith(f"{package}."))
    for source in reversed(constructors):
        reference = type(kind.__name__, (reference,), {})
        for name, value in made(source, module, reference).items():
            setattr(reference, name, value)
    return reference


def _has_one_like(owner: object, name: str, model: object) -> bool:
    """Only a collection of another type, such as a deque for a list, is sure to be in the way."""
    if not hasattr(owner, name):
        return False
    return type(getattr(owner, name)) is type(model) or not isinstance(model, list | dict | set | deque)
