"""Advice that was measured: changes to the student's own design are tried on its twin, one at a time."""

from dataclasses import dataclass, field
from statistics import fmean

from graders.engine import scoring
from graders.engine.student import Evidence
from graders.engine.twin_runs import TwinTrainer
from graders.twin.changes import Change
from graders.twin.design import Refused
from reports.model import Advice, Finding, Note

_SMALLEST_GAIN = 0.025  # as a share of the check's points
_MOST_ADVICE = 3
_SECOND_ROUND = 8  # changes that are kept for it
# Runs of each change, as multiples of the lab's `trial_runs`:
_SECOND_ROUND_RUNS = 4
_CONFIRMING_RUNS = 12


@dataclass
class _Trial:
    change: Change
    values: list[float] = field(default_factory=list)


def is_worth_advising(points: float, max_points: float) -> bool:
    """A smaller loss leaves no room for a gain that could be told from luck."""
    return max_points - points >= 2 * _SMALLEST_GAIN * max_points


def advise(twin: TwinTrainer, own_values: list[float], evidence: list[Evidence]) -> tuple[list[Advice], list[Evidence]]:
    """The advice, best first, and the evidence without the causes that the trials do not bear out."""
    adviser = _Adviser(twin, own_values)
    changes = list(twin.twin.changes(twin.design))
    if not changes:
        return [], evidence
    runs = adviser.learning.trial_runs
    ranked = adviser.ranked([_Trial(change) for change in changes], "trial", runs)
    ranked[:_SECOND_ROUND] = adviser.ranked(ranked[:_SECOND_ROUND], "trial", _SECOND_ROUND_RUNS * runs)

    # The best of many trials is partly lucky, so a gain is measured afresh. So is each suspected cause's cure.
    finalists = [trial.change for trial in ranked[:_MOST_ADVICE] if adviser.gain(trial.values) > 0]
    for mistake in map(_cause_named_by, evidence):
        cure = next((trial.change for trial in ranked if mistake in trial.change.cures), None)
        if cure and not any(cure is change for change in finalists):
            finalists.append(cure)
    fresh = adviser.ranked([_Trial(change) for change in finalists], "fresh trial", _CONFIRMING_RUNS * runs)
    helpful = [trial for trial in fresh if adviser.helps(trial.values)]

    tried = {mistake for trial in ranked for mistake in trial.change.cures}
    contradicted = tried - {mistake for trial in helpful for mistake in trial.change.cures}
    kept = [item for item in evidence if _cause_named_by(item) not in contradicted]
    if not helpful:
        text = (
            f"The grader tried {len(ranked)} changes to your design, one at a time, and none of them clearly helped. "
            "It may take several at once."
        )
        kept.append(Note("learning.no-single-change", text))
    return [adviser.worded(trial) for trial in helpful[:_MOST_ADVICE]], kept


def _cause_named_by(item: Evidence) -> str:
    if isinstance(item, Finding):
        return item.mistake
    return item.id if isinstance(item, Note) else ""


class _Adviser:
    def __init__(self, twin: TwinTrainer, own_values: list[float]) -> None:
        self.learning = twin.trainer.learning
        self._twin = twin
        self._max_points = twin.trainer.check.points
        self._own_value = scoring.interquartile_mean(own_values)
        self._own_points = self._points(own_values)
        self._earned = scoring.interquartile_mean(self._own_points)

    def ranked(self, trials: list[_Trial], series: str, count: int) -> list[_Trial]:
        """Bring each trial up to `count` runs, and put the best first. One that the twin cannot finish is left out."""
        done = len(trials[0].values) if trials else 0
        results = self._twin.trials([trial.change.design for trial in trials], series, range(done, count))
        finished = [
            _Trial(trial.change, [*trial.values, *(run.value for run in runs)])
            for trial, runs in zip(trials, results, strict=True)
            if not isinstance(runs, Refused)
        ]
        return sorted(finished, key=self._merit, reverse=True)

    def gain(self, values: list[float]) -> float:
        return scoring.interquartile_mean(self._points(values)) - self._earned

    def helps(self, values: list[float]) -> bool:
        """The gain is worth the student's while, and half of it is left even if the trial was lucky."""
        errors = [scoring.standard_error(points) for points in (self._points(values), self._own_points)]
        doubt = 1.5 * (errors[0] ** 2 + errors[1] ** 2) ** 0.5
        return self.gain(values) >= max(_SMALLEST_GAIN * self._max_points, 2 * doubt)

    def worded(self, trial: _Trial) -> Advice:
        learning = self.learning
        gain = round(self.gain(trial.values), 1)
        value = scoring.interquartile_mean(trial.values)
        if learning.reaches(value, learning.full_marks):  # a run may stop there
            reached = f"{learning.full_marks:g} {learning.unit} or better"
        else:
            reached = f"{value:.3g} {learning.unit}"
        points = "1 more point" if round(gain) <= 1 else f"{round(gain)} more points"
        text = (
            f"With {trial.change.text}, your {learning.measure} was {reached} "
            f"in place of {self._own_value:.3g}: about {points}."
        )
        return Advice(trial.change.function, text, gain)

    def _points(self, values: list[float]) -> list[float]:
        return [self._max_points * self.learning.share(value) for value in values]

    def _merit(self, trial: _Trial) -> tuple[float, float]:
        """Of changes that gain the same, the one whose unlucky runs do best is the safer."""
        return round(self.gain(trial.values), 1), fmean(self._points(trial.values))
