"""The task that loads a submission and runs a row of its rule checks.

A fork costs more than most checks do, so they share one. Each imports the submission afresh.
"""

from functools import partial

from msgspec.structs import replace

from graders.grading.loading import load
from graders.grading.scorecard import Scorecard, why_not_loaded
from graders.grading.tasks import Outcome, perform
from graders.grading.work import Evidence, Job, Work
from graders.lab import find_lab
from graders.sandbox.launchers import Launcher
from graders.sandbox.shelf import borrowed
from graders.settings import CheckSettings
from graders.starters import starter
from reports.model import CheckResult, Flag


def check_rules(job: Job, card: Scorecard, checks: list[str]) -> Scorecard:
    lab, card = find_lab(job.lab), card.copy()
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
        card.stand_ins[file] = starter(find_lab(job.lab))[file]
    if outcome.ending not in ("done", "error"):
        card.flags.append(Flag("not-loaded", f"{file} did not load. {why_not_loaded(outcome)}"))
    return outcome


def _rule(job: Job, launcher: Launcher, card: Scorecard, check: CheckSettings, loaded: list[Evidence]) -> CheckResult:
    work = Work(job, check.id, card.standing, launcher=launcher)
    outcome = card.note(perform(work, work.lab.code_of(check.id)))
    if outcome.ending == "skipped":
        return card.result(check, "skipped", outcome.reason)
    result = card.judged(check, [*outcome.evidence, *loaded])
    if outcome.ending == "fatal":
        card.standing = replace(card.standing, avoid=[*card.standing.avoid, check.id])
    if outcome.ending in ("fault", "fatal") and not check.textbook:
        card.faulty.add(check.id)
    if outcome.ending == "not-started":
        card.not_started.add(check.id)
    elif result.status != "passed":
        if waiting := card.waiting_for(check):
            return waiting
        substitutes = list(dict.fromkeys(card.standing.substitutes + check.textbook))
        card.standing = replace(card.standing, substitutes=substitutes)
    return card.unless_repeated(check, result)
