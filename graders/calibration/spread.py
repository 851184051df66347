"""How much a sample's score moves between course seeds.

Grading a sample on a thousand seeds would take days. So it is trained many times once, and the real stopping rule
is then run on draws from those runs. The interquartile mean of them all is its long-run value.
"""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from graders.calibration.bench import Bench
from graders.config.settings import CheckSettings
from graders.engine import scoring
from graders.engine.experiment import Run
from graders.engine.runs import Trainer
from graders.engine.student import Substitutions
from graders.engine.twin_runs import TwinTrainer
from graders.submission import Submission
from graders.twin.design import Refused
from reports.calibration import CheckRuns, Repeatability, Sample

_SIMULATED_SEEDS = 1000
_RUNS_TO_SEE_NO_SPREAD = 32
_TWIN_FACTOR = 4  # its scores are made of more runs, so its long run must be longer
_ROUNDING = 0.05  # scores and intervals are stated to a tenth of a point
_VALUE_ROUNDING = 0.0005  # and measures to a thousandth


def train(bench: Bench, submission: Submission, kind: str, count: int) -> Sample:
    """Grade it once, and train it `count` more times on other seeds."""
    result = bench.grade(submission, "normal")
    sample = Sample(submission.id, kind, result.score, [])
    for check in result.checks:
        if check.measure:
            trainer = Trainer(bench.job(submission), check.id, secrets.token_hex(16), bench.pool, lambda *_: None)
            runs = _more_runs(trainer, Substitutions(check.substituted), count, check.measure.trained_on == "twin")
            sample.checks.append(CheckRuns(check.id, check.points, check.measure, [run.value for run in runs]))
    return sample


def _more_runs(trainer: Trainer, substitutions: Substitutions, count: int, on_twin: bool) -> list[Run]:
    def enough(runs_of: Callable[[range], list[Run]], most: int) -> list[Run]:
        runs = runs_of(range(min(most, _RUNS_TO_SEE_NO_SPREAD)))
        has_spread = len({trainer.learning.share(run.value) for run in runs}) > 1
        return runs_of(range(most // 4 * 4)) if has_spread else runs

    if on_twin:
        with suppress(Refused):
            return enough(TwinTrainer(trainer, substitutions).runs, _TWIN_FACTOR * count)
    return enough(lambda numbers: trainer.runs(numbers, substitutions), count)


def work_out(bench: Bench, sample: Sample) -> None:
    """Fill in the sample's long-run values and its repeatability, by the lab's present thresholds and run plans."""
    pools = [_Pool(bench.lab.check(check.id), check) for check in sample.checks]
    for pool in pools:
        pool.runs.long_run_value = scoring.interquartile_mean(pool.runs.values)
        pool.runs.long_run_points = scoring.interquartile_mean(pool.points.tolist())
        pool.runs.max_points = pool.check.points
    if pools:
        sample.default = _repeatability(pools, settle=False)
        sample.settled = _repeatability(pools, settle=True)


def misranked(samples: list[Sample]) -> tuple[int, list[tuple[str, str, str]]]:
    """How many pairs there are, and those whose graded intervals are apart, but in the wrong order."""
    graded = [(sample.name, check) for sample in samples for check in sample.checks]
    pairs = [(one, other) for one, other in combinations(graded, 2) if one[1].id == other[1].id]
    wrong = []
    for pair in pairs:
        (worse_name, worse), (better_name, better) = sorted(pair, key=lambda one: one[1].points)
        are_apart = worse.measure.points_high < better.measure.points_low
        if are_apart and worse.long_run_points > better.long_run_points:
            wrong.append((worse.id, worse_name, better_name))
    return len(pairs), wrong


class _Grading(NamedTuple):
    points: float
    runs: int
    is_settled: bool
    points_are_covered: bool  # whether the interval holds the long-run points
    value_is_covered: bool


@dataclass
class _Pool:
    """The runs of one check of one sample, to draw from."""

    check: CheckSettings
    runs: CheckRuns

    def __post_init__(self) -> None:
        assert self.check.learning
        on_twin = self.runs.measure.trained_on == "twin"
        self.plan = self.check.learning.twin_runs if on_twin else self.check.learning.runs
        self.values = np.array(self.runs.values)
        self.points = np.array([self.check.points * self.check.learning.share(value) for value in self.runs.values])

    def grade(self, random: np.random.Generator, *, settle: bool) -> _Grading:
        """Simulates one grading."""
        drawn = random.integers(len(self.points), size=self.plan.settle)
        most = self.plan.settle if settle else self.plan.most
        points = scoring.gather(lambda count: self.points[drawn[:count]].tolist(), self.plan, most, self.check.points)
        low, high = scoring.points_interval(points, self.check.points)
        least, greatest = scoring.interval(self.values[drawn[: len(points)]].tolist())
        return _Grading(
            points=scoring.interquartile_mean(points),
            runs=len(points),
            is_settled=scoring.is_settled(points, self.plan.standard_error),
            points_are_covered=low - _ROUNDING <= self.runs.long_run_points <= high + _ROUNDING,
            value_is_covered=least - _VALUE_ROUNDING <= self.runs.long_run_value <= greatest + _VALUE_ROUNDING,
        )


def _repeatability(pools: list[_Pool], *, settle: bool) -> Repeatability:
    random = np.random.default_rng(0)
    gradings = np.array(
        [[pool.grade(random, settle=settle) for pool in pools] for _ in range(_SIMULATED_SEEDS)], dtype=float
    )
    points, runs, settled, points_covered, value_covered = gradings.transpose(2, 0, 1)
    scores = points.sum(axis=1)
    return Repeatability(
        gap=float(np.percentile(np.abs(scores[:, None] - scores), 95)),
        mean_runs=float(runs.sum(axis=1).mean()),
        flagged=float(1 - settled.min(axis=1).mean()),
        points_coverage=float(points_covered.mean(axis=0).min()),
        value_coverage=float(value_covered.mean(axis=0).min()),
    )
