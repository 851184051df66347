"""The task that loads a submission and runs a row of its rule checks.

A fork costs more than most checks do, so they share one. Each imports the submission afresh.
"""

from functools import partial

from msgspec.structs import replace

from graders.config.settings import CheckSettings
from graders.config.starters import starter
from graders.engine.checking import run_check
from graders.engine.loading import load
from graders.engine.scorecard import Scorecard, why_not_loaded
from graders.engine.student import Evidence, Job, Student
from graders.engine.tasks import Outcome, perform
from graders.sandbox.host.launcher_pool import borrowed
from graders.sandbox.host.launchers import Launcher
from reports.model import CheckResult, Flag


def check_rules(job: Job, card: Scorecard, checks: list[str]) -> Scorecard:
    lab, card = job.lab, card.copy()
    with borrowed(job.setup()) as launcher:
        for file in lab.settings.files:
            if file not in card.loads:
                card.loads[file] = _load(job, launcher, card, file)
        for check in map(lab.check, checks):
            card.enter(check, partial(_rule, card.mended(job), launcher, card, check))
    return card


def _load(job: Job, launcher: Launcher, card: Scorecard, file: str) -> Outcome:
    outcome, card.restraints = load(card.mended(job), file, launcher)
    if outcome.ending != "error":
        card.note(outcome)
    if outcome.ending != "done":
        card.stand_ins[file] = starter(job.lab)[file]
    if outcome.ending not in ("done", "error"):
        card.flags.append(Flag("not-loaded", f"{file} did not load. {why_not_loaded(outcome)}"))
    return outcome


def _rule(job: Job, launcher: Launcher, card: Scorecard, check: CheckSettings, loaded: list[Evidence]) -> CheckResult:
    student = Student(job, check.id, card.substitutions, launcher=launcher)
    outcome = card.note(perform(student, run_check))
    if outcome.ending == "skipped":
        return card.result(check, "skipped", outcome.reason)
    result = card.judged(check, [*outcome.evidence, *loaded])
    if outcome.ending == "fatal":
        card.substitutions = replace(card.substitutions, avoid=[*card.substitutions.avoid, check.id])
    if outcome.ending in ("fault", "fatal") and not check.textbook:
        card.faulty.add(check.id)
    if outcome.ending == "not-started":
        card.not_started.add(check.id)
    elif result.status != "passed":
        if waiting := card.waiting_for(check):
            return waiting
        substitutes = list(dict.fromkeys(card.substitutions.substitutes + check.textbook))
        card.substitutions = replace(card.substitutions, substitutes=substitutes)
    return card.unless_repeated(check, result)
