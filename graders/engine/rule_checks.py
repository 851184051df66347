"""The task that loads a submission and runs a row of its rule checks.

A fork costs more than most checks do, so they share one. Each imports the submission afresh.
"""

from graders.engine.checking import run_check
from graders.engine.loading import load_files, with_stand_ins
from graders.engine.outcomes import NotRun, Outcomes
from graders.engine.results import assess, substitutions_after
from graders.engine.student import Job, Student
from graders.engine.tasks import perform
from graders.sandbox.host.launcher_pool import borrowed


def check_rules(job: Job, earlier: Outcomes, checks: list[str]) -> Outcomes:
    """The earlier outcomes, with those of these checks added. The files are loaded first, if they have not been."""
    lab = job.lab
    titles = lab.titles()
    with borrowed(job.setup()) as launcher:
        outcomes = earlier if earlier.loads else load_files(job, launcher)
        job = with_stand_ins(job, outcomes)
        for id in checks:
            if not outcomes.can_run(lab.check(id).files):
                outcomes = outcomes.with_check(id, NotRun())
                continue
            substitutions = substitutions_after(assess(lab.settings.to_run, titles, outcomes))
            student = Student(job, id, substitutions, launcher=launcher)
            outcomes = outcomes.with_check(id, perform(student, run_check))
            if lab.check(id).staff_only:
                launcher.reset()  # or the code could keep this check's cases, and show them in the next
    return outcomes
