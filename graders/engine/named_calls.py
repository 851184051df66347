"""Behind `student.call` and `student.constant`. What a check gets wrong there is never held against the student."""

import ast
import io
import pickle
from types import FunctionType
from typing import Any, TypeVar

import msgspec

from graders.config.lab import Lab
from graders.config.starters import starter

T = TypeVar("T")


class LabError(Exception):
    """The lab contradicts itself. Like any other exception in a check, it is a grader error."""


def main_module(lab: Lab) -> str:
    return lab.settings.files[-1].removesuffix(".py")


def require_function(lab: Lab, name: str, arguments: int) -> None:
    """Students keep to the starter, so a call that does not fit it is the lab's mistake."""
    functions = {node.name: node.args for node in _starter(lab) if isinstance(node, ast.FunctionDef)}
    if name not in functions:
        raise LabError(f"The check calls {name}, which the starter does not define.")
    taken = functions[name]
    most = len(taken.posonlyargs) + len(taken.args)
    if arguments < most - len(taken.defaults) or (arguments > most and not taken.vararg):
        raise LabError(
            f"The lab calls {name} with {arguments} arguments, but the starter's takes ({ast.unparse(taken)})."
        )


def require_constant(lab: Lab, name: str) -> None:
    assignments = (node for node in _starter(lab) if isinstance(node, ast.Assign | ast.AnnAssign))
    if not any(isinstance(part, ast.Name) and part.id == name for node in assignments for part in ast.walk(node)):
        raise LabError(f"The check reads {name}, which the starter does not define.")


def pickled(arguments: tuple[Any, ...]) -> bytes:
    stream = io.BytesIO()
    _DataPickler(stream).dump(arguments)
    return stream.getvalue()


def converted(value: object, kind: type[T]) -> T:
    """3.0 counts as an int and 1 as true, but "3" is no number. Raises msgspec.ValidationError."""
    return msgspec.convert(value, kind, strict=_has_text(value))


def _starter(lab: Lab) -> list[ast.stmt]:
    return ast.parse(starter(lab)[lab.settings.files[-1]]).body


def _has_text(value: object) -> bool:
    if isinstance(value, dict):
        return any(map(_has_text, [*value, *value.values()]))
    if isinstance(value, list):
        return any(map(_has_text, value))
    return isinstance(value, str)


class _DataPickler(pickle.Pickler):
    """Refuses what the sandbox could not rebuild, where the failure would look like the student's."""

    def reducer_override(self, value: object) -> Any:
        is_code = isinstance(value, type | FunctionType)
        if is_code and value.__module__.partition(".")[0] not in ("builtins", "collections", "numpy"):
            raise LabError(f"The check passes {value!r}. Arguments must be plain Python or NumPy data.")
        return NotImplemented
