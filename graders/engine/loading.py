"""Loads a submission once, to learn which of its top-level statements later imports should not run in full."""

from collections.abc import Iterable

from msgspec.structs import replace

from graders.engine.student import Evidence, Job, Student, Substitutions
from graders.engine.tasks import Outcome, perform
from graders.sandbox.host.faults import Fault
from graders.sandbox.host.launchers import Launcher
from graders.sandbox.wire import FIRST_IMPORT, Restraint

_MOST_ATTEMPTS = 8


def load(job: Job, file: str, launcher: Launcher | None = None) -> tuple[Outcome, dict[str, Restraint]]:
    """How loading this file ended, and the job's restraints with those that it calls for."""
    restraints = dict(job.restraints)
    fatal_statements: list[str] = []

    def attempt(student: Student) -> Iterable[Evidence]:
        if why := student.submission.missing.get(file):
            raise Fault("missing-file", why)
        try:
            skippable = student.session.call(FIRST_IMPORT, file.removesuffix(".py"), returns=list[str])
        except Fault as fault:
            if fault.fatal and fault.kind != "channel" and student.session.statement:
                fatal_statements.append(student.session.statement)
            raise
        restraints.update(dict.fromkeys(skippable, "skip"))
        return ()

    check = job.lab.settings.checks[0].id
    for _ in range(_MOST_ATTEMPTS):
        outcome = perform(
            Student(replace(job, restraints=dict(restraints)), check, Substitutions(), launcher=launcher), attempt
        )
        if not fatal_statements or outcome.ending == "error":
            break
        # It took the process with it. What it sets up first may be needed, so it gets a short run before it gets none.
        statement = fatal_statements.pop()
        restraints[statement] = "abandon" if statement in restraints else "shorten"
    return outcome, restraints


def restrained(job: Job) -> Job:
    """The job with the restraints that grading would find, for commands that run no rule checks."""
    for file in job.lab.settings.files:
        _, restraints = load(job, file)
        job = replace(job, restraints=restraints)
    return job
