"""Proposes thresholds at which chance earns no points, and the reference earns them all."""

import math
from dataclasses import dataclass
from itertools import pairwise
from statistics import median, pstdev, quantiles

from msgspec.structs import replace

from graders.calibration.bench import Bench
from graders.calibration.variants import REFERENCE
from graders.config.lab import Lab
from graders.config.settings import Threshold
from graders.engine.runs import Trainer
from graders.engine.student import Substitutions
from graders.engine.tasks import GraderError
from graders.errors import UserError
from reports.calibration import Proposal, Step
from reports.text import finding_text

_CHANCE_TRIALS = 8
# One in so many of the reference's runs is set aside, or if that leaves a failed run, the larger share.
# The score forgives one in four.
_RUNS_PER_OUTLIER = (12, 5)
_MARGIN = 0.1  # of the way from chance to the weak runs, left free at either end
_LEAST_GAIN = 0.25  # of the weak runs over chance, as a share of the median run's


@dataclass
class Chance:
    baseline: str
    level: float  # what it reaches on a good day
    noise: float


class Trial:
    """The reference on one learning check, with no run stopping early. Runs are kept, so asking for more is cheap."""

    def __init__(self, bench: Bench, check: str, secret: str) -> None:
        job = replace(bench.job(REFERENCE.submission(bench.lab)), whole_budget=True)
        self._bench = bench
        self._check = check
        self._trainer = Trainer(job, check, secret, bench.pool, bench.on_progress)
        self._learning = self._trainer.learning
        self._sign = 1 if self._learning.higher_is_better else -1

    def values(self, count: int) -> list[float]:
        """Worst first."""
        try:
            runs = self._trainer.runs(range(count), Substitutions())
        except GraderError as error:
            raise UserError(f"The grader failed on the reference, in {self._check}:\n{error}") from None
        if fault := next((run.fault for run in runs if run.fault), None):
            raise UserError(f"The reference fails in {self._check}. {finding_text(fault)}")
        return sorted((run.value for run in runs), key=lambda value: self._sign * value)

    def chance(self) -> Chance:
        trials = range(_CHANCE_TRIALS)
        futures = [self._bench.pool.submit(_baselines, self._bench.lab, self._check, seed) for seed in trials]
        measured = {name: [future.result()[name] for future in futures] for name in futures[0].result()}
        measured["the untrained reference"] = [
            run.value for run in self._trainer.without_experience(trials, Substitutions(), 0)
        ]
        levels = []
        for name, values in measured.items():
            lower_quartile, _, upper_quartile = quantiles(values, method="inclusive")
            good_day = upper_quartile if self._learning.higher_is_better else lower_quartile
            levels.append(Chance(name, good_day, noise=pstdev(values)))
        return max(levels, key=lambda chance: self._sign * chance.level)

    def proposal(self, values: list[float], chance: Chance) -> Proposal:
        """`values` are those of the reference's runs, worst first."""
        learning = self._learning
        typical_gain = self._sign * (median(values) - chance.level)
        least_gain = max(2 * chance.noise, _LEAST_GAIN * typical_gain)
        gaps = [values[len(values) // runs] - chance.level for runs in _RUNS_PER_OUTLIER]
        gap = next((gap for gap in gaps if self._sign * gap > least_gain), 0.0)
        none = chance.level + _MARGIN * gap
        full = chance.level + (1 - _MARGIN) * gap
        return Proposal(
            check=self._check,
            measure=f"{learning.measure} ({learning.unit})",
            values=values,
            baseline=chance.baseline,
            chance=chance.level,
            current=[Step(threshold.value, threshold.share, threshold.name) for threshold in learning.thresholds],
            proposed=stretched(learning.thresholds, none, full) if gap else [],
        )


def proposals(bench: Bench, runs: int, secret: str) -> list[Proposal]:
    found = []
    for check in bench.lab.settings.checks:
        if check.learning:
            trial = Trial(bench, check.id, secret)
            found.append(trial.proposal(trial.values(runs), trial.chance()))
    return found


def stretched(thresholds: list[Threshold], none: float, full: float) -> list[Step]:
    """The same shares, names and proportions, between new ends and in round numbers."""
    first, last = thresholds[0].value, thresholds[-1].value
    values = [none + (full - none) * (threshold.value - first) / (last - first) for threshold in thresholds]
    finest = min(abs(full - none) / 20, *(abs(b - a) / 2 for a, b in pairwise(values)))
    digits = -math.floor(math.log10(finest))
    # Adding 0.0 turns -0.0 into 0.0.
    return [Step(round(value, digits) + 0.0, t.share, t.name) for value, t in zip(values, thresholds, strict=True)]


def _baselines(lab: Lab, check: str, seed: int) -> dict[str, float]:
    return dict(lab.code_of(check).baselines(seed))
