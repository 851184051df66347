"""Loads a submission once, to learn which of its top-level statements later imports should not run in full."""

from collections.abc import Iterable

from msgspec.structs import replace

from graders.grading.tasks import Outcome, perform
from graders.grading.work import Evidence, Job, Standing, Work
from graders.inside.wire import FIRST_IMPORT, Restraint
from graders.lab import find_lab
from graders.sandbox.faults import Fault
from graders.sandbox.launchers import Launcher

_MOST_ATTEMPTS = 8


def load(job: Job, file: str, launcher: Launcher | None = None) -> tuple[Outcome, dict[str, Restraint]]:
    """How loading this file ended, and the job's restraints with those that it calls for."""
    restraints = dict(job.restraints)
    fatal_statements: list[str] = []

    def attempt(work: Work) -> Iterable[Evidence]:
        if why := work.submission.missing.get(file):
            raise Fault("missing-file", why)
        try:
            skippable = work.session.call(FIRST_IMPORT, file.removesuffix(".py"), returns=list[str])
        except Fault as fault:
            if fault.fatal and fault.kind != "channel" and work.session.statement:
                fatal_statements.append(work.session.statement)
            raise
        restraints.update(dict.fromkeys(skippable, "skip"))
        return ()

    check = find_lab(job.lab).settings.checks[0].id
    for _ in range(_MOST_ATTEMPTS):
        outcome = perform(
            Work(replace(job, restraints=dict(restraints)), check, Standing(), launcher=launcher), attempt
        )
        if not fatal_statements or outcome.ending == "error":
            break
        # It took the process with it. What it sets up first may be needed, so it gets a short run before it gets none.
        statement = fatal_statements.pop()
        restraints[statement] = "abandon" if statement in restraints else "shorten"
    return outcome, restraints


def restrained(job: Job) -> Job:
    """The job with the restraints that grading would find, for commands that run no rule checks."""
    for file in find_lab(job.lab).settings.files:
        _, restraints = load(job, file)
        job = replace(job, restraints=restraints)
    return job
