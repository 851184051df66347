"""One submission's way from its files to its feedback: load, rule checks, learning runs."""

from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from graders.config.lab import find_lab
from graders.config.settings import CheckSettings
from graders.engine import learning, seeds
from graders.engine.control import built_in_knowledge
from graders.engine.rule_checks import check_rules
from graders.engine.runs import Trainer
from graders.engine.scorecard import Scorecard
from graders.engine.student import Evidence, Job, Student, Substitutions
from graders.errors import MachineError
from reports.model import CheckResult, Feedback, Flag, Trained


@dataclass
class Options:
    secret: str = seeds.PUBLIC
    effort: learning.Effort = "normal"
    only: Collection[str] = ()  # check ids; all if empty
    figures: bool = True  # False saves a run where nobody will see a page
    on_check: Callable[[CheckResult], None] = lambda result: None
    on_runs: Callable[[int, int], None] = lambda done, planned: None


def grade(job: Job, pool: Executor, options: Options) -> Feedback:
    lab = find_lab(job.lab)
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
                    card.enter(check, partial(_learning, trainer, card, options))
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


def _learning(trainer: Trainer, card: Scorecard, options: Options, _loaded: list[Evidence]) -> CheckResult:
    check, substitutions = trainer.check, card.substitutions
    # As it was handed in, since the textbook's functions would hide a hand-written controller.
    if evidence := built_in_knowledge(trainer, Substitutions(avoid=substitutions.avoid), 0):
        return _not_learnt(trainer, card, evidence)
    if waiting := card.waiting_for(check):
        return waiting
    scored = learning.score(trainer, substitutions, options.effort, figures=options.figures)
    for outcome in trainer.outcomes:
        card.note(outcome)
    if scored.built_in:
        return _not_learnt(trainer, card, scored.built_in)
    if not scored.measure and (causes := [id for id in check.needs if id in card.faulty]):
        return card.result(check, "skipped", f"This meets the same fault as {causes[0]}. Fix that first.")
    summary, substitutes = scored.summary, substitutions.substitutes
    if scored.measure:
        runs = trainer.runs(scored.numbers, substitutions)
        spent = sum(run.spent for run in runs)
        values = [float(run.value) for run in runs]
        card.trained[check.id] = Trained(values, substitutes, substitutions.avoid, spent, list(scored.numbers))
    if substitutes and scored.measure:
        summary += (
            f" It was trained with the textbook's {' and '.join(substitutes)} "
            "in place of yours, so that one mistake costs once."
        )
    result = card.judged(check, scored.evidence, scored.points, summary.strip())
    result.measure, result.substituted = scored.measure, substitutes
    return card.unless_repeated(check, result)


def _not_learnt(trainer: Trainer, card: Scorecard, evidence: str) -> CheckResult:
    card.flags.append(Flag("not-learning", evidence))
    student = Student(trainer.job, trainer.check.id, card.substitutions)
    return card.judged(trainer.check, [student.finding(evidence, "", "learning.not-learnt")])
