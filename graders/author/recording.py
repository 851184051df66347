"""Right answers that come from the reference, or from a solver. A kit has the answers, and not what made them."""

import pickle
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import TypeVar, cast

from msgspec.structs import replace

from graders.config.lab import Lab
from graders.engine import named_calls
from graders.engine.checking import Failure
from graders.engine.named_calls import LabError
from graders.engine.student import Job, NotStarted, Skip, Student, Substitutions
from graders.errors import UserError
from graders.intake.folders import read_submission
from graders.sandbox.host.faults import Fault
from graders.submission import Submission

T = TypeVar("T")

RECORDS = "recorded.pickle"  # in a kit's lab: the result of each recorded function, by its module and name

_worked_out: dict[tuple[Path, str], bytes] = {}


def recorded(function: Callable[[Student], T]) -> Callable[[Student], T]:
    """Marks a function that is handed the reference, as a Student. A check calls it with its own student.

    It runs once, and must return plain Python or NumPy data. A kit has that result in place of its code.
    """
    if function.__qualname__ != function.__name__ or not function.__name__.isidentifier():
        raise UserError(f"@recorded {function.__qualname__} must be a function at the top level of a lab's file.")

    @wraps(function)
    def result(student: Student) -> T:
        lab = student.lab
        name = _record_name(function.__module__, function.__name__)
        if lab.settings.is_kit:
            record = _records_in(lab.folder)[name]
        else:
            if (lab.folder, name) not in _worked_out:
                _worked_out[lab.folder, name] = _work_out(function, student)
            record = _worked_out[lab.folder, name]
        # Unpickled each time, so that no check can change what the next one gets. No student's code made it.
        return cast(T, pickle.loads(record)[0])

    return result


def _record_name(module: str, function: str) -> str:
    return f"{module.rpartition('.')[2]}.{function}"


def records(lab: Lab, functions: list[tuple[str, str]]) -> bytes:
    """The content of a kit's RECORDS, for these recorded functions. Each is given by its module and its name."""
    asker = Student(Job(lab, _reference(lab), "none"), lab.settings.checks[0].id, Substitutions())
    results = {}
    for module, function in functions:
        try:
            result = getattr(lab.module(module), function)(asker)
        except Exception as error:
            raise UserError(f"{function} in {module}.py could not be recorded: {error!r}") from None
        results[_record_name(module, function)] = named_calls.pickled((result,))
    return pickle.dumps(results)


def _work_out(function: Callable[[Student], object], student: Student) -> bytes:
    job = replace(student.job, submission=_reference(student.lab), restraints={})
    try:
        # In a sandbox of its own: the student's code never shares a process with the reference.
        with Student(job, student.check.id, Substitutions()) as reference:
            return named_calls.pickled((function(reference),))
    except (Fault, Failure, NotStarted, Skip) as error:  # left alone, these would count against the student
        what = error.message if isinstance(error, Fault) else error
        raise LabError(f"The reference failed in {function.__name__}: {what}") from None


def _reference(lab: Lab) -> Submission:
    return read_submission(lab, lab.material("reference"), "reference")


@cache
def _records_in(folder: Path) -> dict[str, bytes]:
    return cast(dict[str, bytes], pickle.loads((folder / RECORDS).read_bytes()))
