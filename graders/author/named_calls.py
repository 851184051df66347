"""A submission as an author's own check sees it. What the check gets wrong is never held against the student."""

import ast
import io
import pickle
import reprlib
from types import FunctionType
from typing import Any, TypeVar

import msgspec

from graders.checks.attempts import is_attempted
from graders.config.starters import starter
from graders.engine.student import NotStarted, Student
from graders.sandbox.host.faults import Fault
from graders.text.untrusted import plain

T = TypeVar("T")


class LabError(Exception):
    """The lab contradicts itself. Like any other exception in a check, it is a grader error."""


class NamedCalls:
    """The functions and constants of the submission, which stay in the sandbox."""

    def __init__(self, student: Student) -> None:
        self._student = student
        self.last_asked = ""

    def call(self, function: str, *arguments: Any, returns: type[T]) -> T:
        """What the function returns. It fails the check by raising, or by returning another type."""
        require_function(self._student, function, len(arguments))
        stream = io.BytesIO()
        _DataPickler(stream).dump(arguments)
        try:
            return self._answer(function, stream.getvalue(), returns)
        except Fault as fault:
            fault.context = f"With {function}({', '.join(map(reprlib.repr, arguments))}):"
            raise

    def constant(self, name: str, kind: type[T]) -> T:
        """The value of a name at the top level of the file."""
        assignments = (node for node in _starter(self._student) if isinstance(node, ast.Assign | ast.AnnAssign))
        if not any(isinstance(part, ast.Name) and part.id == name for node in assignments for part in ast.walk(node)):
            raise LabError(f"The check reads {name}, which the starter does not define.")
        return self._answer(name, None, kind)

    def _answer(self, name: str, arguments: bytes | None, kind: type[T]) -> T:
        msgspec.json.schema(kind)  # raises for a type that no answer could have
        self.last_asked = name
        module = main_file(self._student).removesuffix(".py")
        value = self._student.session.call("answer", module, name, arguments, returns=object)
        try:
            return msgspec.convert(value, kind, strict=_has_text(value))  # so 3.0 is an int and 1 is true, but not "3"
        except msgspec.ValidationError as error:
            if value is None and (arguments is None or not is_attempted(self._student, name)):
                raise NotStarted(name, f"{name} gives None.") from None
            raise Fault("answer", plain(f"{name} gave {reprlib.repr(value)}. {error}.", 500)) from None


def require_function(student: Student, name: str, arguments: int) -> None:
    """Students keep to the starter, so a call that does not fit it is the lab's mistake."""
    functions = {node.name: node.args for node in _starter(student) if isinstance(node, ast.FunctionDef)}
    if name not in functions:
        raise LabError(f"The check calls {name}, which the starter does not define.")
    taken = functions[name]
    most = len(taken.posonlyargs) + len(taken.args)
    if arguments < most - len(taken.defaults) or (arguments > most and not taken.vararg):
        raise LabError(
            f"The lab calls {name} with {arguments} arguments, but the starter's takes ({ast.unparse(taken)})."
        )


def main_file(student: Student) -> str:
    return student.lab.settings.files[-1]


def _starter(student: Student) -> list[ast.stmt]:
    return ast.parse(starter(student.lab)[main_file(student)]).body


def _has_text(value: object) -> bool:
    parts = [*value, *value.values()] if isinstance(value, dict) else value if isinstance(value, list) else []
    return isinstance(value, str) or any(map(_has_text, parts))


class _DataPickler(pickle.Pickler):
    """Refuses what the sandbox could not rebuild, where the failure would look like the student's."""

    def reducer_override(self, value: object) -> Any:
        is_code = isinstance(value, type | FunctionType)
        if is_code and value.__module__.partition(".")[0] not in ("builtins", "collections", "numpy"):
            raise LabError(f"The check passes {value!r}. Arguments must be plain Python or NumPy data.")
        return NotImplemented
