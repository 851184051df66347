"""Right answers that come from the reference, or from a solver. A kit has the answers, and not what made them."""

import io
import pickle
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from types import FunctionType
from typing import NamedTuple, TypeVar, cast

from msgspec.structs import replace

from graders.config.lab import Lab
from graders.engine.arguments import LabError
from graders.engine.checking import Failure
from graders.engine.student import Job, NotStarted, Skip, Student, Substitutions
from graders.errors import UserError
from graders.intake.folders import read_submission
from graders.sandbox.host.faults import Fault
from graders.submission import Submission

T = TypeVar("T")
Name = tuple[str, str]  # a lab's module, and a name in it

RECORDS = "recorded.pickle"  # in a kit's lab: each recorded function's Record, by its Name


class Record(NamedTuple):
    result: bytes  # a pickle, which no student's code has made
    classes: list[Name]  # the lab's own that it needs


_worked_out: dict[tuple[Path, Name], Record] = {}


def recorded(function: Callable[[Student], T]) -> Callable[[Student], T]:
    """Marks a function that is handed the reference, as a Student. A check calls it with its own student.

    It runs once, and must return data. A kit has that result in place of its code.
    """
    if not function.__qualname__.isidentifier():
        raise UserError(f"@recorded {function.__qualname__} must be a function at the top level of a lab's file.")
    name = _name_of(function)

    @wraps(function)
    def result(student: Student) -> T:
        lab = student.lab
        record = _records_in(lab.folder)[name] if lab.settings.is_kit else _record(student.job, name)
        # Unpickled each time, so that no check can change what the next one gets.
        return cast(T, _Reader(record, lab).load())

    return result


def records(lab: Lab, names: list[Name]) -> dict[Name, Record]:
    """What a kit holds for these recorded functions."""
    found = {}
    for module, function in names:
        try:
            found[module, function] = _record(Job(lab, Submission(""), "none"), (module, function))
        except Exception as error:
            raise UserError(
                f"{function} in {module}.py could not be recorded. {type(error).__name__}: {error}"
            ) from None
    return found


def _record(job: Job, name: Name) -> Record:
    lab = job.lab
    if (lab.folder, name) in _worked_out:
        return _worked_out[lab.folder, name]
    module, function = name
    work_out = getattr(lab.module(module), function).__wrapped__
    job = replace(job, submission=read_submission(lab, lab.material("reference"), "reference"), restraints={})
    try:
        # In a sandbox of its own: a student's code never shares a process with the reference.
        with Student(job, lab.settings.checks[0].id, Substitutions()) as reference:
            record = _Writer(lab).record(work_out(reference))
    except (Fault, Failure, NotStarted, Skip) as error:  # left alone, these would count against the student
        what = error.message if isinstance(error, Fault) else error
        raise LabError(f"The reference failed in {function}: {what}") from None
    _worked_out[lab.folder, name] = record
    return record


class _Writer(pickle.Pickler):
    """Stores the lab's own classes by Name, since their package is called something else in a kit."""

    def __init__(self, lab: Lab) -> None:
        self._stream = io.BytesIO()
        self._package = str(lab.module("checks").__package__)
        self._classes: set[Name] = set()
        super().__init__(self._stream)

    def record(self, result: object) -> Record:
        self.dump(result)
        return Record(self._stream.getvalue(), sorted(self._classes))

    def persistent_id(self, value: object) -> Name | None:
        if not isinstance(value, type | FunctionType) or not value.__module__.startswith(f"{self._package}."):
            return None
        if isinstance(value, FunctionType) or value.__module__.rpartition(".")[0] != self._package:
            raise LabError(f"A recorded result must be data, and this one has the code of {value.__qualname__}.")
        self._classes.add(_name_of(value))
        return _name_of(value)


class _Reader(pickle.Unpickler):
    def __init__(self, record: Record, lab: Lab) -> None:
        super().__init__(io.BytesIO(record.result))
        self._lab = lab

    def persistent_load(self, name: Name) -> object:
        return getattr(self._lab.module(name[0]), name[1])


def _name_of(code: Callable[..., object]) -> Name:
    return code.__module__.rpartition(".")[2], code.__qualname__


@cache
def _records_in(folder: Path) -> dict[Name, Record]:
    return cast(dict[Name, Record], pickle.loads((folder / RECORDS).read_bytes()))
