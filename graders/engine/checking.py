"""What a rule check is: a function of a Student, which raises Failure or yields findings, notes and figures."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from graders.config.starters import in_starter
from graders.engine.arguments import LabError
from graders.engine.attempts import NotStarted
from graders.engine.student import Evidence, Student
from graders.errors import UserError
from graders.sandbox.guest.names import Name
from graders.sandbox.host.faults import Fault
from reports.model import Finding

Check = TypeVar("Check", bound=Callable[[Student], object])


class Failure(Exception):
    """Raise it to fail a check.

    `what` says what happened. `mistake` is an id from a mistakes.yaml, which adds a name and a reason.
    `cost` is the share of the check's points that is lost.
    `function` is the student's, to point at. The default is the one that the check called last.
    """

    def __init__(self, what: str, *, mistake: str = "", cost: float = 1.0, function: str = "") -> None:
        if not 0 <= cost <= 1:
            raise LabError(f"A failure's cost is a share from 0 to 1, not {cost}.")
        super().__init__(what)
        self.mistake = mistake
        self.cost = cost
        self.function = function


def check(function: Check) -> Check:
    """Marks a function as a check, so that it is an error to leave it out of lab.yaml."""
    if not function.__doc__:
        raise UserError(f"The check {function.__name__} needs a docstring: it is the title that students read.")
    vars(function)["is_check"] = True
    return function


def run_check(student: Student) -> Iterator[Evidence]:
    """Run the rule check that this Student was made for. Whatever the check itself gets wrong is a grader error."""
    for name in student.check.textbook:
        if name not in student.lab.textbook and not in_starter(student.lab, name):
            raise LabError(f"lab.yaml has {name} under `textbook:`, which the starter does not define.")
    try:
        for item in _evidence(student):
            if isinstance(item, Finding):
                _require_attempt(student, item)
            yield item
    except Fault as fault:
        if not fault.fatal and fault.kind not in ("missing", "unwritten"):
            _require_attempt(student, student.finding_for(fault))
        raise


def _evidence(student: Student) -> Iterator[Evidence]:
    name = student.check.id
    try:
        returned = student.lab.code_of(name)(student)
        if returned is not None and not isinstance(returned, Iterator):
            raise LabError(f"{name} returned {returned!r}. A check returns nothing, or raises Failure.")
        for item in returned or ():
            if not isinstance(item, Evidence):
                raise LabError(f"{name} yielded {item!r}, which is no finding, note or figure.")
            yield item
    except Failure as failure:
        function = failure.function or student.last_asked
        yield student.finding(str(failure), function, failure.mistake, cost=failure.cost)


def _require_attempt(student: Student, finding: Finding) -> None:
    """A check that makes named calls ends as not started if what failed is the starter's, so nothing stands in."""
    if not student.last_asked:
        return
    tasks = student.check.textbook
    untouched = [task for task in tasks if not student.is_attempted(task)]
    blamed = {place.function for place in finding.trace[-1:]}
    for task in untouched:
        name = Name.of(task)
        if untouched == tasks or blamed & {name.path, name.member}:
            raise NotStarted(task, f"{name.path} is not written yet.")
