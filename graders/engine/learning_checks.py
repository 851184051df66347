"""Runs one learning check: the control, then the training runs."""

from graders.engine import learning
from graders.engine.control import built_in_knowledge
from graders.engine.outcomes import CheckOutcome, MachineFailure, NotRun, Training
from graders.engine.results import Assessments, needs_not_started, substitutions_after
from graders.engine.runs import Trainer
from graders.engine.student import Student, Substitutions
from graders.engine.tasks import GraderError, Outcome
from graders.errors import MachineError
from graders.sandbox.wire import STAND_IN_USED
from reports.model import Finding, Trained


def check_learning(
    trainer: Trainer, earlier: Assessments, effort: learning.Effort, *, figures: bool, advice: bool
) -> CheckOutcome:
    try:
        return _train(trainer, earlier, effort, figures=figures, advice=advice)
    except GraderError as error:
        return Outcome(ending="error", reason=str(error))
    except MachineError as error:
        return MachineFailure(str(error))


def _train(
    trainer: Trainer, earlier: Assessments, effort: learning.Effort, *, figures: bool, advice: bool
) -> Training | NotRun:
    substitutions = substitutions_after(earlier)
    # As it was handed in, since the textbook's functions would hide a hand-written controller.
    if evidence := built_in_knowledge(trainer, Substitutions(avoid=substitutions.avoid), 0):
        return Training(learning.Scored(0, ""), not_learnt=_not_learnt(trainer, evidence))
    if needs_not_started(trainer.check, earlier):
        return NotRun()
    if not trainer.lab.code_of(trainer.check.id).trains:
        substitutions.substitutes = []  # weights fit the code that they were trained with, right or wrong
    scored = learning.score(trainer, substitutions, effort, figures=figures, advice=advice)
    events = [event for outcome in trainer.outcomes for event in outcome.events]
    return Training(
        scored,
        not_learnt=_not_learnt(trainer, scored.built_in) if scored.built_in else None,
        trained=_trained(scored, substitutions, events) if scored.measure else None,
        printed=next((outcome.printed for outcome in trainer.outcomes if outcome.printed), ""),
        events=events,
    )


def _trained(scored: learning.Scored, substitutions: Substitutions, events: list[tuple[str, str]]) -> Trained:
    runs = scored.runs
    return Trained(
        values=[float(run.value) for run in runs],
        substitutes=substitutions.substitutes,
        avoid=substitutions.avoid,
        spent=sum(run.spent for run in runs),
        numbers=list(scored.numbers),
        on_twin=bool(scored.measure and scored.measure.trained_on == "twin"),
        unused=[name for name in substitutions.substitutes if (STAND_IN_USED, name) not in events],
    )


def _not_learnt(trainer: Trainer, evidence: str) -> Finding:
    student = Student(trainer.job, trainer.check.id, Substitutions())
    return student.finding(evidence, "", "learning.not-learnt")
