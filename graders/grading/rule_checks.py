"""The task that loads a submission and runs a row of its rule checks.

A fork costs more than most checks do, so they share one. Each imports the submission afresh.
"""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from graders.grading.scorecard import Scorecard
from graders.grading.tasks import Outcome, perform
from graders.grading.work import Evidence, Job, Standing, Work
from graders.lab import find_lab
from graders.sandbox.launchers import Launcher
from graders.sandbox.shelf import borrowed
from graders.settings import CheckSettings
from graders.starters import starter
from reports.model import CheckResult, Finding, Flag


def check_rules(job: Job, card: Scorecard, checks: list[str]) -> Scorecard:
    lab, card = find_lab(job.lab), card.copy()
    with borrowed(job.setup()) as launcher:
        for file in lab.settings.files:
            if file not in card.loads:
                work = Work(card.mended(job), lab.settings.checks[0].id, Standing(), launcher=launcher)
                card.loads[file] = _load(work, card, file)
        for check in map(lab.check, checks):
            card.enter(check, partial(_rule, card.mended(job), launcher, card, check))
    return card


def _load(work: Work, card: Scorecard, file: str) -> Outcome:
    def attempt(work: Work) -> Iterable[Evidence]:
        work.session.run("load", file.removesuffix(".py"))
        return ()

    if why := work.submission.missing.get(file):
        outcome = Outcome("fault", evidence=[work.finding(why, "", "code.missing-file")])
    elif (outcome := perform(work, attempt)).ending != "error":
        card.note(outcome)
    for kind, where in outcome.events:
        if kind == "trains-on-import" and where.startswith(file):
            line = where.replace(":", ", line ")
            what = f"Importing {file} starts training ({line}). It was stopped, at no cost to you."
            outcome.evidence.append(work.finding(what, "", "code.trains-on-import", cost=0))
    if outcome.ending != "done":
        card.stand_ins[file] = starter(work.lab)[file]
    if outcome.ending not in ("done", "error"):
        causes = " ".join(item.what for item in outcome.evidence if isinstance(item, Finding))
        card.flags.append(Flag("not-loaded", f"{file} did not load. {causes}"))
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
