"""Scores a learning check: as many runs as it takes, then a closer look at a typical one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from graders.config.settings import Learning
from graders.engine import scoring
from graders.engine.control import Imbalance, built_in_knowledge, find_imbalance
from graders.engine.curves import learning_chart, runs_chart
from graders.engine.experiment import Run
from graders.engine.runs import Trainer, is_permuted
from graders.engine.student import Evidence, Substitutions
from reports.model import Finding, Flag, Measure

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


def score(trainer: Trainer, substitutions: Substitutions, effort: Effort, *, figures: bool = True) -> Scored:
    if fault := _hopeless_fault(trainer, substitutions):
        return Scored(0, "", evidence=[fault])
    numbers, imbalance = _choose_runs(trainer, substitutions, effort)
    if evidence := _not_learnt(trainer, substitutions, numbers, imbalance):
        return Scored(0, "", built_in=evidence)

    learning = trainer.learning
    runs = trainer.runs(numbers, substitutions)
    points = trainer.points(numbers, substitutions)
    faults = [run.fault for run in runs if run.fault]
    if not any(points) and len(faults) == len(runs):
        return Scored(0, "", evidence=[faults[0]])
    measure = _measure(runs, points, trainer.check.points, learning.runs.standard_error)
    earned = round(scoring.interquartile_mean(points), 1)
    summary = _summary(learning, measure, is_full=earned >= round(trainer.check.points, 1))
    scored = Scored(earned, summary, measure, numbers=numbers)
    if imbalance and imbalance.permuted_is_weaker:
        scored.summary += f" {imbalance.evidence} So only the permuted runs count: they show what was learnt."
        scored.evidence.append(Flag("head-start", f"{imbalance.evidence} Only the permuted runs were scored."))
    if not measure.settled and effort != "public":
        advice = "" if effort == "settle" else " `grade --settle` spends more runs on it."
        span = f"{measure.points_low:g}–{measure.points_high:g} points"
        scored.evidence.append(
            Flag("unsettled", f"After {len(runs)} runs, {trainer.check.id} is known to {span}.{advice}")
        )
    if faults:
        cut_short = f"{len(faults)} of {len(runs)} training runs were cut short, and count for what they had reached."
        scored.evidence.append(replace(faults[0], what=f"{cut_short}\n{faults[0].what}", cost=0))
    struggling = earned < round(trainer.check.points, 1)
    if any(run.curve for run in runs) and (figures or struggling):
        scored.evidence.append(learning_chart(learning, {"median run": runs}))
        scored.evidence.append(runs_chart(learning, runs, measure))
        scored.evidence += _typical_run(
            trainer, substitutions, dict(zip(numbers, runs, strict=True)), struggling=struggling
        )
    return scored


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
            trainer.learning, lambda n: trainer.runs(range(n), substitutions), count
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


def _summary(learning: Learning, measure: Measure, *, is_full: bool) -> str:
    value, runs = f"{measure.value:.3g} {learning.unit}", f"over {measure.runs} training runs"
    reached = [t.name for t in learning.thresholds if t.name and learning.share(measure.value) >= t.share]
    tier = f" That counts as “{reached[-1]}”." if reached else ""
    marks = f"{tier} Full marks are at {learning.full_marks:g}."
    if measure.at_least and is_full:
        bound = "at least" if learning.higher_is_better else "at most"
        return f"Your {learning.measure} is {bound} {value} {runs}; a run stops once it is sure of full marks.{marks}"
    interval = f" (95% interval {measure.low:.3g} to {measure.high:.3g})"
    stops = " Some runs got there, and stopped early." if measure.at_least else ""
    each = " Each run earns points, and the middle half of them count."
    return f"Your {learning.measure} is {value} {runs}{interval}.{marks}{stops}{each}"


def _typical_run(
    trainer: Trainer, substitutions: Substitutions, runs: dict[int, Run], *, struggling: bool
) -> list[Evidence]:
    """Only runs with the usual actions are shown, since pictures name the actions."""
    whole = [number for number, run in runs.items() if not run.fault and not is_permuted(number)]
    if not whole:
        return []
    whole.sort(key=lambda number: runs[number].value)
    outcome = trainer.inspect(whole[len(whole) // 2], substitutions, struggling=struggling)
    if outcome.ending == "error":
        return [
            *outcome.evidence,
            Flag("inspection-failed", f"The score stands, but some figures are missing.\n{outcome.reason}"),
        ]
    # Looking closer explains a score; it never changes one.
    return [replace(item, cost=0) if isinstance(item, Finding) else item for item in outcome.evidence]
