"""Grades in stages, so that there is a result whenever the deadline comes: rules, an estimate, then the real score."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any

from msgspec.structs import replace

from graders.config.lab import Lab
from graders.engine.feedback import added_up
from graders.engine.pipeline import Options, grade
from graders.engine.results import blank_result, explained
from graders.engine.student import Job
from reports.model import CheckResult, SubmissionResult

_NOT_REACHED = (
    "The grader was stopped, as by its time limit, before this check could finish. Ask the staff to grade it."
)
_ESTIMATE = "The time limit came before all training runs were done, so this is an estimate from the first few."
_SHORT = (
    "The time limit came before the training was done, so this is an estimate from shorter runs. It may be too low."
)


class _Remembering(Executor):
    """Gives the earlier result of a task that was already submitted, unless that failed."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._futures: dict[str, Future[Any]] = {}

    def submit(self, task: Callable[..., Any], /, *arguments: Any, **options: Any) -> Future[Any]:
        name = repr([task.__name__, arguments, options])
        earlier = self._futures.get(name)
        if earlier is None or (earlier.done() and earlier.exception()):
            self._futures[name] = self._executor.submit(task, *arguments, **options)
        return self._futures[name]


def not_started(lab: Lab) -> SubmissionResult:
    titles = lab.titles()
    blanks = [blank_result(check, titles[check.id]) for check in lab.settings.checks]
    return added_up("", [explained(blank, "error", _NOT_REACHED) for blank in blanks])


def grade_in_stages(job: Job, pool: Executor, secret: str, report: Callable[[SubmissionResult], None]) -> None:
    """`report` gets each better result. All but the last are provisional."""
    lab = job.lab
    executor = _Remembering(pool)
    standing = not_started(lab)

    def keep(check: CheckResult) -> None:
        standing.checks = [check if one.id == check.id else one for one in standing.checks]
        standing.score = round(sum(one.points for one in standing.checks), 1)
        report(standing)

    def keep_estimate(check: CheckResult) -> None:
        is_estimate = check.measure and check.measure.trained_on == "code"  # a twin makes all its runs at once
        keep(replace(check, message=f"{_ESTIMATE}\n{check.message}") if is_estimate else check)

    def keep_short(check: CheckResult) -> None:
        keep(replace(check, message=f"{_SHORT}\n{check.message}") if check.measure else check)

    rules = [check.id for check in lab.settings.checks if not check.learning]
    stages = [(job, Options(secret, "public", only=rules, figures=False, on_check=keep_estimate))]
    if short := _with_short_runs(job):
        stages.append((short, Options(secret, "public", figures=False, advice=False, on_check=keep_short)))
    stages.append((job, Options(secret, "public", figures=False, advice=False, on_check=keep_estimate)))
    for staged, options in stages:
        result = grade(staged, executor, options).result
        standing.notes = result.notes
        standing.flags = result.flags
        standing.flag_evidence = result.flag_evidence
        report(standing)
    report(grade(job, executor, Options(secret, figures=False, on_check=keep)).result)


def _with_short_runs(job: Job) -> Job | None:
    """For a lab in which slow code may not finish even a few whole runs in time."""
    lab = job.lab
    budgets = {
        check.id: check.learning.estimate_budget
        for check in lab.settings.checks
        if check.learning and check.learning.estimate_budget and check.learning.estimate_budget < check.learning.budget
    }
    if not budgets:
        return None
    changes = replace(lab.changes, budgets=lab.changes.budgets | budgets)
    return replace(job, lab=Lab.at(lab.folder, changes, lab.course))
