"""The units of work that run in a pool. Each takes and returns plain data, and runs student code in a sandbox."""

import dataclasses
import traceback
from collections.abc import Callable, Iterable
from typing import Any, Literal, Self

from msgspec import Struct

from graders.errors import UserError, shortages_named
from graders.grading import runner
from graders.grading.experiment import Experiment, Plan, Run
from graders.grading.work import Evidence, Job, NotStarted, Skip, Standing, Work
from graders.sandbox.faults import Fault
from graders.seeds import sandbox_seed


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


def train(job: Job, check: str, standing: Standing, seed: int, permuted: bool) -> Outcome:
    experiment = _experiment(job, check, standing, seed, permuted=permuted)
    return perform(experiment.work, lambda _: [runner.run(experiment)])


def without_experience(job: Job, check: str, standing: Standing, seed: int, permuted: bool, limit: int) -> Outcome:
    """A control: it trains for `limit` of the budget, but learns nothing. With 0, it takes just a short test."""
    experiment = _experiment(job, check, standing, seed, permuted=permuted, learns=False, limit=limit)
    if limit:
        return perform(experiment.work, lambda _: [runner.run(experiment)])
    return perform(experiment.work, lambda _: [Run(experiment.test(final=False))])


def inspect(job: Job, check: str, standing: Standing, seed: int, permuted: bool, struggling: bool) -> Outcome:
    """Make a run again, and look at it closely."""
    experiment = _experiment(job, check, standing, seed, permuted=permuted, watching=True)

    def train_and_inspect(_: Work) -> Iterable[Evidence]:
        runner.train(experiment)
        return experiment.inspect(struggling=struggling)

    return perform(experiment.work, train_and_inspect)


def _experiment(job: Job, check: str, standing: Standing, seed: int, **changes: Any) -> Experiment[Any]:
    work = Work(job, check, standing, sandbox_seed(seed))
    enough = None if job.whole_budget else work.learning.full_marks
    plan = dataclasses.replace(Plan(work.learning.budget, seed, enough=enough), **changes)
    experiment: Experiment[Any] = work.lab.code_of(check)(work, plan)
    return experiment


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
