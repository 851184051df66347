"""The units of work that run in a pool. Each takes and returns plain data, and runs student code in a sandbox."""

import traceback
from collections.abc import Callable, Iterable
from typing import Literal, Self

from msgspec import Struct

from graders.errors import UserError, shortages_named
from graders.grading.experiment import Run
from graders.grading.work import Evidence, Job, NotStarted, Skip, Standing, Work
from graders.lab import find_lab
from graders.sandbox.faults import Fault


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


def train(job: Job, check: str, standing: Standing, seed: int, permuted: bool = False) -> Outcome:
    experiment = find_lab(job.lab).code_of(check)
    return perform(Work(job, check, standing, seed), lambda work: [experiment.run(work, permuted=permuted)])


def untrained(job: Job, check: str, seed: int) -> Outcome:
    experiment = find_lab(job.lab).code_of(check)
    return perform(Work(job, check, Standing(), seed), lambda work: [Run(experiment.untrained(work))])


def inspect(job: Job, check: str, standing: Standing, seed: int, struggling: bool) -> Outcome:
    experiment = find_lab(job.lab).code_of(check)
    return perform(Work(job, check, standing, seed), lambda work: experiment.inspect(work, struggling=struggling))


def perform(work: Work, action: Callable[[Work], Iterable[Evidence | Run]]) -> Outcome:
    outcome = Outcome()
    try:
        with shortages_named(), work:
            for item in action(work):
                if isinstance(item, Run):
                    outcome.run = item
                else:
                    outcome.evidence.append(item)
    except NotStarted as stub:
        outcome.ending = "not-started"
        outcome.evidence.append(work.finding(str(stub), stub.function, stub.mistake))
    except Skip as skip:
        outcome.ending, outcome.reason = "skipped", str(skip)
    except Fault as fault:
        outcome.ending = "not-started" if fault.kind in ("unwritten", "missing") else "fault"
        outcome.evidence.append(work.finding_for(fault))
    except UserError:
        raise
    except Exception:
        outcome.ending, outcome.reason = "error", traceback.format_exc()
    for session in work.sessions:
        outcome.printed = outcome.printed or session.printed
        outcome.events += session.events
        if session.died and outcome.ending != "error":
            outcome.ending = "fatal"
    return outcome
