"""One submission's way from its files to its feedback: load, rule checks, learning runs."""

from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from graders.config.settings import CheckSettings
from graders.engine import learning, seeds
from graders.engine.learning_checks import judge_learning
from graders.engine.rule_checks import check_rules
from graders.engine.runs import Trainer
from graders.engine.scorecard import Scorecard
from graders.engine.student import Job
from graders.errors import MachineError
from reports.model import CheckResult, Feedback


@dataclass
class Options:
    secret: str = seeds.PUBLIC
    effort: learning.Effort = "normal"
    only: Collection[str] = ()  # check ids; all if empty
    figures: bool = True  # False saves a run where nobody will see a page
    on_check: Callable[[CheckResult], None] = lambda result: None
    on_runs: Callable[[int, int], None] = lambda done, planned: None


def grade(job: Job, pool: Executor, options: Options) -> Feedback:
    lab = job.lab
    checks = lab.settings.checks
    wanted = [check.id for check in checks if not options.only or check.id in options.only]
    card = Scorecard(lab.titles())
    trainers: dict[str, Trainer] = {}
    for stage in _stages(checks, wanted, one_by_one=job.method == "none"):
        rules, printed = [check.id for check in stage if not check.learning], card.printed
        if rules or not card.loads:
            try:
                card = pool.submit(check_rules, job, card, rules).result().copy()  # a pool may hand it out again
            except MachineError as error:
                # Later checks build on what these would have found, so they wait too.
                for check in checks:
                    if check.id in wanted and check.id not in card.results:
                        card.results[check.id] = card.unfinished(check, error)
                        options.on_check(card.results[check.id])
                break
        if all(check.id not in wanted for check in stage):
            card.printed = printed  # the output of a check that is not shown would look like a stray print
        for check in stage:
            if check.learning:
                earlier = trainers.get(lab.code_of(check.id).trained_by)
                trainer = Trainer(card.mended(job), check.id, options.secret, pool, options.on_runs, earlier)
                trainers[check.id] = trainer
                try:
                    card.enter(check, partial(judge_learning, trainer, card, options.effort, options.figures))
                except MachineError as error:
                    card.results[check.id] = card.unfinished(check, error)
            if check.id in wanted:
                options.on_check(card.results[check.id])
    return card.feedback(job.submission, wanted)


def _stages(checks: list[CheckSettings], wanted: list[str], *, one_by_one: bool) -> Iterator[list[CheckSettings]]:
    """Rule checks in a row go to a judge together, unless a student is waiting for each.

    One that was not asked for still runs if a later check is, since that depends on it.
    """
    last = max(position for position, check in enumerate(checks) if check.id in wanted)
    for is_learning, row in groupby(checks[: last + 1], lambda check: bool(check.learning)):
        due = [check for check in row if check.id in wanted or not is_learning]
        yield from ([check] for check in due) if is_learning or one_by_one else [due]
