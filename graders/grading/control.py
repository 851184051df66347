"""It has to learn: points must come from a run's own experience.

In every second run the meaning of the actions is permuted. A learner does not care. Knowledge that was brought along,
whenever and however it comes into play, helps in one half of the runs only. So where the halves clearly differ,
the weaker half alone is scored.
"""

from dataclasses import dataclass
from statistics import fmean, median

from graders import scoring
from graders.grading.runs import Trainer
from graders.grading.work import Standing
from reports.model import Flag

_RUNS_TO_BE_SURE = 16  # with fewer, no difference between the halves is rare enough to act on
_CHANCE_OF_A_FALSE_ALARM = 0.001  # at each look
# As shares of the check's points:
_SMALLEST_GAP = 0.05
_GAP_TO_FOLLOW_UP = 0.25
_CLEARLY_ABOVE_CHANCE = 0.3
_HEAD_START = 0.8
_HEAD_START_TRIALS = 3


@dataclass
class Imbalance:
    """One half of the runs did clearly better than the other."""

    permuted_is_weaker: bool
    weaker_learnt_nothing: bool
    evidence: str

    def weaker_runs(self, count: int) -> range:
        """The numbers of the first `count` runs of the weaker half."""
        return range(1 if self.permuted_is_weaker else 0, 2 * count, 2)

    @property
    def is_built_in(self) -> bool:
        return self.permuted_is_weaker and self.weaker_learnt_nothing

    @property
    def flag(self) -> Flag | None:
        """Doing better permuted is no offence: it may only mean that ties happen to fall on a useful action."""
        if self.permuted_is_weaker:
            return Flag("head-start", f"{self.evidence} Only the permuted runs were scored.")
        return None


def find_imbalance(trainer: Trainer, standing: Standing, count: int) -> Imbalance | None:
    """Compare the halves of the first `count` runs. More are made if those few point to a difference."""
    points = trainer.points(range(count), standing)
    while count < _RUNS_TO_BE_SURE and _gap(points) >= _GAP_TO_FOLLOW_UP * trainer.check.points and _apart(points):
        count *= 2
        points = trainer.points(range(count), standing)
    if count < _RUNS_TO_BE_SURE or _gap(points) < _SMALLEST_GAP * trainer.check.points:
        return None
    usual, permuted = points[0::2], points[1::2]
    if scoring.chance_of_ranks(usual, permuted) > _CHANCE_OF_A_FALSE_ALARM:
        return None
    values = [run.value for run in trainer.runs(range(count), standing)]
    evidence = (
        f"Over {count} training runs, the median is {median(values[0::2]):.3g} {trainer.learning.unit} with the usual "
        f"actions, but {median(values[1::2]):.3g} with their meaning permuted. A learner does equally well in both."
    )
    permuted_is_weaker = fmean(permuted) < fmean(usual)
    weaker = permuted if permuted_is_weaker else usual
    return Imbalance(permuted_is_weaker, scoring.interquartile_mean(weaker) == 0, evidence)


def examine_untrained(trainer: Trainer, standing: Standing) -> Imbalance | Flag | None:
    """Look at the code as it was handed in, where the textbook's functions cannot hide a hand-written controller.

    Playing well untrained is only a suspicion, since random tables often do.
    """
    share = trainer.learning.share
    untrained = trainer.untrained(0).value
    if share(untrained) < _CLEARLY_ABOVE_CHANCE:
        return None
    imbalance = find_imbalance(trainer, Standing(avoid=standing.avoid), trainer.learning.runs.public)
    if imbalance and imbalance.is_built_in:
        return imbalance
    later_trials = (trainer.untrained(number).value for number in range(1, _HEAD_START_TRIALS))
    if share(untrained) >= _HEAD_START and all(share(value) >= _HEAD_START for value in later_trials):
        return Flag("head-start", f"Without any training it reaches {untrained:.3g} {trainer.learning.unit}.")
    return None


def _gap(points: list[float]) -> float:
    return abs(fmean(points[0::2]) - fmean(points[1::2]))


def _apart(points: list[float]) -> bool:
    """Whether no run of the weaker half beats any of the stronger."""
    usual, permuted = points[0::2], points[1::2]
    return max(usual) <= min(permuted) or max(permuted) <= min(usual)
