"""One submission's way from its files to its feedback: load, rule checks, learning runs."""

from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import groupby

from graders.config.settings import CheckSettings
from graders.engine import learning, seeds
from graders.engine.feedback import feedback
from graders.engine.learning_checks import check_learning
from graders.engine.loading import with_stand_ins
from graders.engine.outcomes import MachineFailure, NotRun, Outcomes
from graders.engine.results import assess
from graders.engine.rule_checks import check_rules
from graders.engine.runs import Trainer
from graders.engine.student import Job
from graders.errors import MachineError
from reports.model import CheckResult, Feedback


@dataclass
class Options:
    secret: str = seeds.PUBLIC
    effort: learning.Effort = "normal"
    only: Collection[str] = ()  # check ids; all if empty
    figures: bool = True  # False saves a run where nobody will see a page
    advice: bool = True  # False saves its trials. So does the course's own setting
    on_check: Callable[[CheckResult], None] = lambda result: None
    on_runs: Callable[[int, int], None] = lambda done, planned: None


def grade(job: Job, pool: Executor, options: Options) -> Feedback:
    checks = job.lab.settings.to_run
    titles = job.lab.titles()
    wanted = [check.id for check in job.lab.settings.checks if not options.only or check.id in options.only]
    untold = list(wanted)
    for outcomes in _run_checks(job, pool, options, wanted):
        assessed = assess(checks, titles, outcomes)
        while untold and untold[0] in assessed:
            options.on_check(assessed[untold.pop(0)].result)
    found = feedback(job.submission, outcomes, assessed, wanted)
    found.not_run = [check.id for check in job.lab.settings.listed if not check.dropped and check.id not in wanted]
    return found


def _run_checks(job: Job, pool: Executor, options: Options, wanted: list[str]) -> Iterator[Outcomes]:
    """Yields the outcomes so far, after each stage."""
    lab = job.lab
    outcomes = Outcomes()
    trainers: dict[str, Trainer] = {}
    for stage in _stages(lab.settings.to_run, wanted, one_by_one=job.method == "none"):
        rules = [check.id for check in stage if not check.learning]
        if rules or not outcomes.loads:
            try:
                outcomes = pool.submit(check_rules, job, outcomes, rules).result()
            except MachineError as error:
                # Later checks build on what these would have found, so they wait too.
                for id in wanted:
                    if id not in outcomes.checks:
                        outcomes = outcomes.with_check(id, MachineFailure(str(error)))
                yield outcomes
                return
        for check in stage:
            if not check.learning:
                continue
            trainer = Trainer(
                with_stand_ins(job, outcomes),
                check.id,
                options.secret,
                pool,
                progress=options.on_runs,
                earlier=trainers.get(lab.code_of(check.id).trained_by),
            )
            trainers[check.id] = trainer
            if outcomes.can_run(check.files):
                assessed = assess(lab.settings.to_run, lab.titles(), outcomes)
                outcome = check_learning(
                    trainer, assessed, options.effort, figures=options.figures, advice=options.advice
                )
            else:
                outcome = NotRun()
            outcomes = outcomes.with_check(check.id, outcome)
        yield outcomes


def _stages(checks: list[CheckSettings], wanted: list[str], *, one_by_one: bool) -> Iterator[list[CheckSettings]]:
    """A stage is one learning check, or a row of rule checks. A student who is watching gets those `one_by_one`.

    A rule check that was not asked for still runs if a later check was, since that one depends on it.
    """
    last = max(position for position, check in enumerate(checks) if check.id in wanted)
    for is_learning, row in groupby(checks[: last + 1], lambda check: bool(check.learning)):
        if is_learning:
            yield from ([check] for check in row if check.id in wanted)
        elif one_by_one:
            yield from ([check] for check in row)
        else:
            yield list(row)
