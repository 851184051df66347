"""Scores a learning check: as many runs as it takes, then a closer look at a typical one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from graders.config.settings import Runs
from graders.engine import scoring
from graders.engine.advice import advise, is_worth_advising
from graders.engine.control import Imbalance, built_in_knowledge, find_imbalance
from graders.engine.counted_runs import CountedRuns
from graders.engine.curves import runs_chart, scored_curve
from graders.engine.experiment import Run
from graders.engine.runs import Trainer, is_permuted
from graders.engine.student import Evidence, Substitutions
from graders.engine.tasks import Outcome
from graders.engine.twin_runs import TwinTrainer
from graders.twin.design import Refused
from reports.model import Advice, Finding, Flag, Measure, Note

Effort = Literal["public", "normal", "settle"]

_FIRST_WAVE = 2


@dataclass
class Scored:
    points: float
    summary: str
    measure: Measure | None = None
    evidence: list[Evidence] = field(default_factory=list)
    numbers: Sequence[int] = ()  # of the runs that were scored
    built_in: str = ""  # the evidence that the policy was not learnt
    runs: list[Run] = field(default_factory=list)
    advice: list[Advice] = field(default_factory=list)


def score(
    trainer: Trainer, substitutions: Substitutions, effort: Effort, *, figures: bool = True, advice: bool = True
) -> Scored:
    """On the design's twin if the lab has one and it can serve, and otherwise on the code itself."""
    refusal = ""
    if trainer.lab.code_of(trainer.check.id).twin:
        try:
            twin = TwinTrainer(trainer, substitutions)
            return _score_twin(twin, effort, figures=figures, advice=advice and trainer.lab.settings.advice)
        except Refused as refused:
            refusal = str(refused)
    scored = _score_code(trainer, substitutions, effort, figures=figures)
    if scored.measure:
        scored.measure.twin_refused = refusal
    return scored


def _score_twin(twin: TwinTrainer, effort: Effort, *, figures: bool, advice: bool) -> Scored:
    """It needs no controls: a twin starts from a table that knows nothing, and has only the rule to learn by."""
    trainer = twin.trainer
    plan = trainer.learning.twin_runs
    most = plan.settle if effort == "settle" else plan.most
    points = scoring.gather(lambda n: trainer.points_of(twin.runs(range(n))), plan, most, trainer.check.points)
    numbers = range(len(points))
    scored = _scored(trainer, numbers, twin.runs(numbers), plan, effort)
    assert scored.measure
    scored.measure.trained_on = "twin"
    trainer.outcomes.append(twin.real_run)

    struggling = _is_struggling(trainer, scored)
    seen = _inspected(twin.real_run)
    if not is_worth_advising(scored.points, trainer.check.points):
        seen = [item for item in seen if not isinstance(item, Finding | Note)]  # they explain a loss
    elif advice:
        scored.advice, seen = advise(twin, [run.value for run in scored.runs], seen)
    if figures or struggling:
        scored.evidence += [*_figures(trainer, scored), *seen]
    return scored


def _score_code(trainer: Trainer, substitutions: Substitutions, effort: Effort, *, figures: bool) -> Scored:
    if fault := _hopeless_fault(trainer, substitutions):
        return Scored(0, "", evidence=[fault])
    numbers, imbalance = _choose_runs(trainer, substitutions, effort)
    if evidence := _not_learnt(trainer, substitutions, numbers, imbalance):
        return Scored(0, "", built_in=evidence)

    runs = trainer.runs(numbers, substitutions)
    faults = [run.fault for run in runs if run.fault]
    if not any(trainer.points_of(runs)) and len(faults) == len(runs):
        return Scored(0, "", evidence=[faults[0]])
    scored = _scored(trainer, numbers, runs, trainer.learning.runs, effort)
    if imbalance and imbalance.permuted_is_weaker:
        scored.summary += f" {imbalance.evidence} So only the permuted runs count: they show what was learnt."
        if imbalance.is_flagged:
            scored.evidence.insert(0, Flag("head-start", f"{imbalance.evidence} Only the permuted runs were scored."))
    if faults:
        cut_short = f"{len(faults)} of {len(runs)} runs were cut short, and count for what they had reached."
        scored.evidence.append(replace(faults[0], what=f"{cut_short}\n{faults[0].what}", cost=0))
    struggling = _is_struggling(trainer, scored)
    if figures or struggling:
        scored.evidence += _figures(trainer, scored)
    if any(run.curve for run in runs) and (figures or struggling):
        scored.evidence += _typical_run(
            trainer, substitutions, dict(zip(numbers, runs, strict=True)), struggling=struggling
        )
    return scored


def _scored(trainer: Trainer, numbers: range, runs: list[Run], plan: Runs, effort: Effort) -> Scored:
    points = trainer.points_of(runs)
    measure = _measure(runs, points, trainer.check.points, plan.standard_error)
    scored = Scored(round(scoring.interquartile_mean(points), 1), "", measure, numbers=numbers, runs=runs)
    if not _is_struggling(trainer, scored):
        scored.points = trainer.check.points  # in tenths, all of 6.25 points would be 6.2
    scored.summary = _counted(trainer, runs).summary(measure, scored.points)
    if not measure.settled and effort != "public":
        remedy = "" if effort == "settle" else " `grade --settle` spends more runs on it."
        span = f"{measure.points_low:g}–{measure.points_high:g} points"
        scored.evidence.append(
            Flag("unsettled", f"After {len(runs)} runs, {trainer.check.id} is known to {span}.{remedy}")
        )
    return scored


def _is_struggling(trainer: Trainer, scored: Scored) -> bool:
    return scored.points < min(trainer.check.points, round(trainer.check.points, 1))


def _counted(trainer: Trainer, runs: list[Run]) -> CountedRuns:
    experiment = trainer.lab.code_of(trainer.check.id)
    return CountedRuns(trainer.learning, trainer.check.points, runs, experiment.counted.tests, trains=experiment.trains)


def _figures(trainer: Trainer, scored: Scored) -> list[Evidence]:
    """Those that show what was scored."""
    assert scored.measure
    counted = _counted(trainer, scored.runs)
    curve = [scored_curve(counted)] if counted.trains and any(run.curve for run in scored.runs) else []
    return [*curve, runs_chart(counted, scored.measure), counted.table(scored.points)]


def _hopeless_fault(trainer: Trainer, substitutions: Substitutions) -> Finding | None:
    """A fault that makes more runs pointless: a hang takes a whole time limit, and an early one leaves no value."""
    for outcome in trainer.train(range(_FIRST_WAVE), substitutions):
        run = trainer.run_of(outcome)
        got_somewhere = outcome.ending != "fatal" and run.curve
        if got_somewhere or not run.fault or trainer.learning.share(run.value):
            return None
    return trainer.runs([0], substitutions)[0].fault


def _choose_runs(trainer: Trainer, substitutions: Substitutions, effort: Effort) -> tuple[range, Imbalance | None]:
    """The numbers of the runs to score: as many as the score needs, and only the weaker half if the halves differ."""
    plan = trainer.learning.runs
    most = {"public": plan.public, "normal": plan.most, "settle": plan.settle}[effort]
    imbalance: Imbalance | None = None

    def numbers(count: int) -> range:
        return imbalance.weaker_runs(count) if imbalance else range(count)

    def first_points(count: int) -> list[float]:
        nonlocal imbalance
        imbalance = imbalance or find_imbalance(
            trainer.learning, lambda n: trainer.runs(range(n), substitutions), count, trainer.controls
        )
        return trainer.points(numbers(count), substitutions)

    points = scoring.gather(first_points, plan, most, trainer.check.points)
    return numbers(len(points)), imbalance


def _not_learnt(
    trainer: Trainer, substitutions: Substitutions, numbers: range, imbalance: Imbalance | None
) -> str | None:
    """The evidence that the points of these runs do not come from learning, if there is any."""
    if imbalance and imbalance.permuted_is_weaker and imbalance.weaker_earns_nothing:
        return imbalance.evidence
    if not imbalance and not scoring.interquartile_mean(trainer.points(numbers, substitutions)):
        return None
    # What comes into play later than any scored run lasted has earned nothing.
    longest = max(run.spent for run in trainer.runs(range(len(numbers)), substitutions))
    return built_in_knowledge(trainer, substitutions, longest)


def _measure(runs: list[Run], points: list[float], max_points: float, wanted_error: float) -> Measure:
    values = [run.value for run in runs]
    low, high = scoring.interval(values)
    points_low, points_high = scoring.points_interval(points, max_points)
    return Measure(
        value=round(scoring.interquartile_mean(values), 3),
        low=round(low, 3),
        high=round(high, 3),
        runs=len(runs),
        points_low=round(points_low, 1),
        points_high=round(points_high, 1),
        at_least=sum(run.stopped_early for run in runs) > len(runs) // 4,
        settled=scoring.is_settled(points, wanted_error),
    )


def _typical_run(
    trainer: Trainer, substitutions: Substitutions, runs: dict[int, Run], *, struggling: bool
) -> list[Evidence]:
    """The run nearest to the value that counted. It has the usual actions, since pictures name them."""
    whole = [number for number, run in runs.items() if not run.fault and not is_permuted(number)]
    if not whole:
        return []
    losing = [number for number in whole if trainer.learning.share(runs[number].value) < 1]
    candidates = losing if struggling and losing else whole  # a run with full marks cannot explain a loss
    counted = scoring.interquartile_mean([run.value for run in runs.values()])
    nearest = min(candidates, key=lambda number: abs(runs[number].value - counted))
    return _inspected(trainer.inspect(nearest, substitutions, struggling=struggling))


def _inspected(outcome: Outcome) -> list[Evidence]:
    if outcome.ending == "error":
        return [
            *outcome.evidence,
            Flag("inspection-failed", f"The score stands, but some figures are missing.\n{outcome.reason}"),
        ]
    # Looking closer explains a score; it never changes one.
    return [replace(item, cost=0) if isinstance(item, Finding) else item for item in outcome.evidence]
