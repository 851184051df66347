"""Runs a student's own code as it is, for `train` and `play`: no sandbox, and no textbook function in its place."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer
from msgspec.structs import replace

from graders.config.lab import Lab
from graders.engine.loading import restrained
from graders.engine.seeds import sandbox_seed
from graders.engine.student import Job, Student, Substitutions
from graders.errors import UserError
from graders.intake.folders import read_submission
from graders.interactive.terminal import console, print_remark
from graders.sandbox.host.faults import Fault
from reports.model import Finding

_A_YEAR = 3e7


class Stopped(Exception):
    """The student's code failed."""

    def __init__(self, name: str, finding: Finding) -> None:
        self.name = name
        self.finding = finding

    def exit(self) -> typer.Exit:
        console.print(f"Training {self.name} stopped.", style="red")
        print_remark(self.finding)
        return typer.Exit(1)


def first_learning_check(lab: Lab) -> str:
    for check in [*lab.settings.checks, *lab.settings.at_hand]:  # a dropped one can still train, for the report
        if check.learning:
            return check.id
    raise UserError(f"The lab {lab.name} has no learning check, so there is no budget to train for.")


def own_job(lab: Lab, check: str, path: Path, name: str) -> Job:
    submission = read_submission(lab, path, name)
    for file in lab.check(check).files:
        if file in submission.missing:
            raise UserError(f"{path}: {submission.missing[file]}")
    job = restrained(Job(lab, submission, "none"))
    return replace(job, limits=replace(lab.settings.limits, run_cpu_seconds=_A_YEAR))


@contextmanager
def own_student(job: Job, check: str, seed: int) -> Iterator[Student]:
    """Raises Stopped if the code fails."""
    with Student(job, check, Substitutions(), sandbox_seed(seed)) as student:
        try:
            yield student
        except Fault as fault:
            raise Stopped(job.submission.id, student.finding_for(fault)) from None
