"""A method that is not started must not pass for a wrong one, for which the textbook's would stand in."""

from collections.abc import Iterator
from contextlib import contextmanager

from graders.engine.student import Student
from graders.sandbox.host.faults import Fault


@contextmanager
def unless_not_started(student: Student, function: str) -> Iterator[None]:
    """Lets a fault through, unless the function is still the starter's."""
    try:
        yield
    except Fault as fault:
        if fault.kind in ("answer", "exception"):
            student.require_attempt(function, f"{function} is not written yet.")
        raise
