"""What has happened to one submission so far. These are plain facts: results.py decides what they are worth."""

from msgspec import Struct

from graders.engine.learning import Scored
from graders.engine.tasks import Outcome
from graders.sandbox.wire import Restraint
from reports.model import Finding, Trained


class Training(Struct, frozen=True):
    """What came of a learning check."""

    scored: Scored
    not_learnt: Finding | None = None  # what shows that the policy was built in
    trained: Trained | None = None
    printed: str = ""
    events: list[tuple[str, str]] = []


class NotRun(Struct, frozen=True):
    """Something that the check needs did not load, or is not started."""


class MachineFailure(Struct, frozen=True):
    """The machine ran short of memory, disk or processes on every try."""

    reason: str


CheckOutcome = Outcome | Training | NotRun | MachineFailure


class Outcomes(Struct, frozen=True):
    loads: dict[str, Outcome] = {}  # of importing each of the lab's files, by its name
    restraints: dict[str, Restraint] = {}  # the top-level statements that later imports should not run in full
    checks: dict[str, CheckOutcome] = {}  # by id

    def with_check(self, id: str, outcome: CheckOutcome) -> "Outcomes":
        return Outcomes(self.loads, self.restraints, {**self.checks, id: outcome})

    def can_run(self, files: list[str]) -> bool:
        """Whether a check that needs these files can be run."""
        if any(load.ending == "error" for load in self.loads.values()):
            return False
        return all(self.loads[file].ending == "done" for file in files)
