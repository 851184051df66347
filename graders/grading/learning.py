"""Scores a learning check: as many runs as it takes, then a closer look at a typical one."""

from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from graders import scoring
from graders.grading.curves import learning_chart, runs_chart
from graders.grading.experiment import Run
from graders.grading.runs import Trainer
from graders.grading.work import Evidence, Standing
from graders.settings import Learning
from reports.model import Finding, Flag, Measure

Effort = Literal["public", "normal", "settle"]

_FIRST_WAVE = 2


@dataclass
class Scored:
    points: float
    summary: str
    measure: Measure | None = None
    evidence: list[Evidence] = field(default_factory=list)


def score(trainer: Trainer, standing: Standing, effort: Effort, *, figures: bool = True) -> Scored:
    learning, plan, most_points = trainer.learning, trainer.learning.runs, trainer.check.points
    first = trainer.train(_FIRST_WAVE, standing)
    runs = [trainer.run_of(outcome) for outcome in first]
    # A run that hangs takes a whole time limit, and one that fails at once has nothing to measure.
    hopeless = all(outcome.ending == "fatal" or not run.curve for outcome, run in zip(first, runs, strict=True))
    if runs[0].fault and hopeless and all(run.fault and not learning.share(run.value) for run in runs):
        return Scored(0, "", evidence=[runs[0].fault])

    most = {"public": plan.public, "normal": plan.most, "settle": plan.settle}[effort]
    points = scoring.gather(
        lambda count: [most_points * learning.share(run.value) for run in trainer.runs(count, standing)],
        plan,
        most,
        most_points,
    )
    runs = trainer.runs(len(points), standing)
    if not any(points) and all(run.fault for run in runs):
        return Scored(0, "", evidence=[run.fault for run in runs[:1] if run.fault])
    measure = _measure(runs, points, most_points, plan.standard_error)
    earned = round(scoring.interquartile_mean(points), 1)
    scored = Scored(earned, _summary(learning, measure, is_full=earned == most_points), measure)
    if not measure.settled and effort != "public":
        advice = "" if effort == "settle" else " `grade --settle` spends more runs on it."
        span = f"{measure.points_low:g}–{measure.points_high:g} points"
        scored.evidence.append(
            Flag("unsettled", f"After {len(runs)} runs, {trainer.check.id} is known to {span}.{advice}")
        )
    if faults := [run.fault for run in runs if run.fault]:
        cut_short = f"{len(faults)} of {len(runs)} training runs were cut short, and count for what they had reached."
        scored.evidence.append(replace(faults[0], what=f"{cut_short}\n{faults[0].what}", cost=0))
    struggling = scored.points < most_points
    if any(run.curve for run in runs) and (figures or struggling):
        scored.evidence += [
            learning_chart(learning, {"median run": runs}),
            runs_chart(learning, runs, measure),
        ]
        scored.evidence += _typical_run(trainer, standing, runs, struggling=struggling)
    return scored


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
    stops = " Some runs got there, and stopped early." * measure.at_least
    each = " Each run earns points, and the middle half of them count."
    return f"Your {learning.measure} is {value} {runs}{interval}.{marks}{stops}{each}"


def _typical_run(trainer: Trainer, standing: Standing, runs: list[Run], *, struggling: bool) -> list[Evidence]:
    whole = [index for index, run in enumerate(runs) if not run.fault]
    if not whole:
        return []
    whole.sort(key=lambda index: runs[index].value)
    outcome = trainer.inspect(whole[len(whole) // 2], standing, struggling=struggling)
    if outcome.ending == "error":
        return [
            *outcome.evidence,
            Flag("inspection-failed", f"The score stands, but some figures are missing.\n{outcome.reason}"),
        ]
    # Looking closer explains a score; it never changes one.
    return [replace(item, cost=0) if isinstance(item, Finding) else item for item in outcome.evidence]
