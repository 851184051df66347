"""Runs one learning check: the control, then the training runs."""

from graders.engine import learning
from graders.engine.control import built_in_knowledge
from graders.engine.runs import Trainer
from graders.engine.scorecard import Scorecard
from graders.engine.student import Evidence, Student, Substitutions
from reports.model import CheckResult, Flag, Trained


def judge_learning(
    trainer: Trainer, card: Scorecard, effort: learning.Effort, figures: bool, _loaded: list[Evidence]
) -> CheckResult:
    check, substitutions = trainer.check, card.substitutions
    # As it was handed in, since the textbook's functions would hide a hand-written controller.
    if evidence := built_in_knowledge(trainer, Substitutions(avoid=substitutions.avoid), 0):
        return _not_learnt(trainer, card, evidence)
    if waiting := card.waiting_for(check):
        return waiting
    scored = learning.score(trainer, substitutions, effort, figures=figures)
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
