"""Loads a submission once, to learn which of its top-level statements later imports should not run in full."""

from collections.abc import Iterable

from msgspec.structs import replace

from graders.config.starters import starter
from graders.engine.outcomes import Outcomes
from graders.engine.student import Evidence, Job, Student, Substitutions
from graders.engine.tasks import Outcome, perform
from graders.sandbox.guest.code import import_first_time
from graders.sandbox.guest.names import module_of
from graders.sandbox.host.faults import Fault
from graders.sandbox.host.launchers import Launcher
from graders.sandbox.wire import Restraint

_MOST_ATTEMPTS = 8


def load_files(job: Job, launcher: Launcher) -> Outcomes:
    """Imports each of the lab's files in turn."""
    outcomes = Outcomes()
    for file in job.lab.settings.files:
        outcome, restraints = load(with_stand_ins(job, outcomes), file, launcher)
        outcomes = Outcomes(loads={**outcomes.loads, file: outcome}, restraints=restraints)
    return outcomes


def with_stand_ins(job: Job, outcomes: Outcomes) -> Job:
    """The job as checks run it. The starter replaces a file that did not load, so that files which import it load."""
    sources = dict(job.submission.sources)
    for file, outcome in outcomes.loads.items():
        if outcome.ending != "done":
            sources[file] = starter(job.lab)[file]
    return replace(job, submission=replace(job.submission, sources=sources), restraints=outcomes.restraints)


def load(job: Job, file: str, launcher: Launcher | None = None) -> tuple[Outcome, dict[str, Restraint]]:
    """How loading this file ended, and the job's restraints with those that it calls for."""
    restraints = dict(job.restraints)
    fatal_statements: list[str] = []

    def attempt(student: Student) -> Iterable[Evidence]:
        if why := student.submission.missing.get(file):
            raise Fault("missing-file", why)
        try:
            skippable = student.probe(import_first_time, module_of(file))
        except Fault as fault:
            if fault.fatal and fault.kind != "channel" and student.sessions[-1].statement:
                fatal_statements.append(student.sessions[-1].statement)
            raise
        restraints.update(dict.fromkeys(skippable, "skip"))
        return ()

    check = job.lab.settings.checks[0].id
    for _ in range(_MOST_ATTEMPTS):
        student = Student(replace(job, restraints=dict(restraints)), check, Substitutions(), launcher=launcher)
        outcome = perform(student, attempt)
        if not fatal_statements or outcome.ending == "error":
            break
        # The statement ended the process. What it sets up may be needed, so first shorten it, and only then drop it.
        statement = fatal_statements.pop()
        restraints[statement] = "abandon" if statement in restraints else "shorten"
    return outcome, restraints


def restrained(job: Job) -> Job:
    """The job with the restraints that grading would find, for commands that run no rule checks."""
    for file in job.lab.settings.files:
        _, restraints = load(job, file)
        job = replace(job, restraints=restraints)
    return job
