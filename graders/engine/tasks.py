"""The units of work that run in a pool. Each takes and returns plain data, and runs student code in a sandbox."""

import dataclasses
import traceback
from collections.abc import Callable, Iterable
from typing import Any, Literal, Self

from msgspec import Struct

from graders.engine import runner
from graders.engine.experiment import Experiment, Plan, Run
from graders.engine.seeds import sandbox_seed
from graders.engine.student import Evidence, Job, NotStarted, Skip, Student, Substitutions
from graders.errors import UserError, shortages_named
from graders.sandbox.host.faults import Fault


class GraderError(Exception):
    """Bellmark or the lab failed. It is never the student's loss."""


class Outcome(Struct):
    ending: Literal["done", "not-started", "skipped", "fault", "fatal", "error"] = "done"
    reason: str = ""  # why it was skipped, or the grader's own traceback
    evidence: list[Evidence] = []
    run: Run | None = None
    printed: str = ""
    events: list[tuple[str, str]] = []

    def checked(self) -> Self:
        if self.ending == "error":
            raise GraderError(self.reason)
        return self


def train(job: Job, check: str, substitutions: Substitutions, seed: int, permuted: bool) -> Outcome:
    experiment = new_experiment(job, check, substitutions, seed, permuted=permuted)
    return perform(experiment.student, lambda _: [runner.run(experiment)])


def without_experience(
    job: Job, check: str, substitutions: Substitutions, seed: int, permuted: bool, limit: int
) -> Outcome:
    """A control: it trains for `limit` of the budget, but learns nothing. With 0, it takes just a short test."""
    experiment = new_experiment(job, check, substitutions, seed, permuted=permuted, learns=False, limit=limit)
    if limit:
        return perform(experiment.student, lambda _: [runner.run(experiment)])
    return perform(experiment.student, lambda _: [Run(experiment.test(final=False))])


def inspect(job: Job, check: str, substitutions: Substitutions, seed: int, permuted: bool, struggling: bool) -> Outcome:
    """Make a run again, and look at it closely."""
    experiment = new_experiment(job, check, substitutions, seed, permuted=permuted, watching=True)

    def train_and_inspect(_: Student) -> Iterable[Evidence]:
        runner.train(experiment)
        return experiment.inspect(struggling=struggling)

    return perform(experiment.student, train_and_inspect)


def new_experiment(job: Job, check: str, substitutions: Substitutions, seed: int, **changes: Any) -> Experiment[Any]:
    student = Student(job, check, substitutions, sandbox_seed(seed))
    enough = None if job.whole_budget else student.learning.full_marks
    plan = dataclasses.replace(Plan(student.learning.budget, seed, enough=enough), **changes)
    experiment: Experiment[Any] = student.lab.code_of(check)(student, plan)
    return experiment


def perform(student: Student, action: Callable[[Student], Iterable[Evidence | Run]]) -> Outcome:
    outcome = Outcome()
    try:
        with shortages_named(), student:
            for item in action(student):
                if isinstance(item, Run):
                    outcome.run = item
                else:
                    outcome.evidence.append(item)
    except NotStarted as stub:
        outcome.ending = "not-started"
        outcome.evidence.append(student.finding(str(stub), stub.function, stub.mistake))
    except Skip as skip:
        outcome.ending, outcome.reason = "skipped", str(skip)
    except Fault as fault:
        outcome.ending = "not-started" if fault.kind in ("unwritten", "missing") else "fault"
        outcome.evidence.append(student.finding_for(fault))
    except UserError:
        raise
    except Exception:
        outcome.ending, outcome.reason = "error", traceback.format_exc()
    for session in student.sessions:
        outcome.printed = outcome.printed or session.printed
        outcome.events += session.events
        if session.died and outcome.ending != "error":
            outcome.ending = "fatal"
    return outcome
