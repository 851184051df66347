"""It has to learn: points must come from a run's own experience. Two controls see to that.

Both compare runs with the usual actions to runs in which their meaning is permuted. Luck and learning do not care
which is which. Knowledge that was brought along does.

1. Without experience. The agent goes through its training, but learns nothing from it. If it then plays well, and
   only with the usual actions, its policy is built in, and it earns no learning points.
2. In the scored runs, of which every second one is permuted. If the halves differ, the weaker alone is scored.

An experiment's `Controls` say which of these suit it, and what it alters if that is not the actions.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean, median

from graders.config.settings import Learning
from graders.engine import scoring
from graders.engine.experiment import Controls, Run
from graders.engine.runs import Trainer
from graders.engine.student import Substitutions

_FIRST_RUNS = 4
_RUNS_TO_BE_SURE = 16  # with fewer, no difference between the halves is rare enough to act on
_MOST_RUNS_WITHOUT_EXPERIENCE = 32
_CHANCE_OF_A_FALSE_ALARM = 0.001  # at each look
# As shares of the check's points:
_SMALLEST_GAP = 0.05
_LARGE_GAP = 0.25
_STARK_GAP = 0.5


@dataclass
class Imbalance:
    """One half of the runs did clearly better than the other."""

    permuted_is_weaker: bool
    weaker_earns_nothing: bool  # and that is beyond what an honest preference explains
    evidence: str
    is_flagged: bool = True

    def weaker_runs(self, count: int) -> range:
        """The numbers of the first `count` runs of the weaker half."""
        return range(1 if self.permuted_is_weaker else 0, 2 * count, 2)


def built_in_knowledge(trainer: Trainer, substitutions: Substitutions, training: int) -> str | None:
    """The evidence, if the agent plays well after this much training from which it could not learn."""
    learning = trainer.learning
    controls = trainer.controls
    if not (controls.updates_off if training else controls.untrained):
        return None

    def runs(count: int) -> list[Run]:
        return trainer.without_experience(range(count), substitutions, training)

    if learning.share(runs(1)[0].value) < _LARGE_GAP:
        return None
    count = _FIRST_RUNS
    while count <= _MOST_RUNS_WITHOUT_EXPERIENCE and _advantage(learning, runs(count)) >= _LARGE_GAP:
        if _is_beyond_luck(learning, runs(count)):
            before = "With its updates switched off" if training else controls.untrained
            return f"{before}, {_compared(learning, controls, runs(count))}"
        count *= 2
    return None


def find_imbalance(
    learning: Learning, first_runs: Callable[[int], list[Run]], count: int, controls: Controls
) -> Imbalance | None:
    """Compare the halves of the first `count` scored runs. More are made if those few point to a difference."""
    if not controls.halves:
        return None
    runs = first_runs(count)
    while len(runs) < _RUNS_TO_BE_SURE and abs(_advantage(learning, runs)) >= _LARGE_GAP and _are_apart(learning, runs):
        runs = first_runs(2 * len(runs))
    advantage = _advantage(learning, runs)
    if abs(advantage) < _SMALLEST_GAP or not _is_beyond_luck(learning, runs):
        return None
    weaker = min(_halves(learning, runs), key=fmean)
    earns_nothing = scoring.interquartile_mean(weaker) == 0
    compared = f"In training, {_compared(learning, controls, runs)}"
    if controls.allows_a_preference and not (earns_nothing and advantage >= _STARK_GAP):
        cause = "It starts with a leaning that happens to help, such as its first values, or ties that go one way."
        return Imbalance(advantage > 0, weaker_earns_nothing=False, evidence=f"{compared} {cause}", is_flagged=False)
    return Imbalance(advantage > 0, earns_nothing, evidence=f"{compared} A learner does equally well in both.")


def _halves(learning: Learning, runs: Sequence[Run]) -> tuple[list[float], list[float]]:
    """The shares of the points that the usual runs earn, and those that the permuted ones earn."""
    shares = [learning.share(run.value) for run in runs]
    return shares[0::2], shares[1::2]


def _advantage(learning: Learning, runs: Sequence[Run]) -> float:
    usual, permuted = _halves(learning, runs)
    return fmean(usual) - fmean(permuted)


def _are_apart(learning: Learning, runs: Sequence[Run]) -> bool:
    """Whether no run of the weaker half beats any of the stronger."""
    usual, permuted = _halves(learning, runs)
    return max(usual) <= min(permuted) or max(permuted) <= min(usual)


def _is_beyond_luck(learning: Learning, runs: Sequence[Run]) -> bool:
    if len(runs) < _RUNS_TO_BE_SURE:
        return False
    return scoring.chance_of_ranks(*_halves(learning, runs)) <= _CHANCE_OF_A_FALSE_ALARM


def _compared(learning: Learning, controls: Controls, runs: Sequence[Run]) -> str:
    usual = median(run.value for run in runs[0::2])
    permuted = median(run.value for run in runs[1::2])
    return (
        f"the agent reaches {usual:.3g} {learning.unit} with {controls.usual}, but {permuted:.3g} with "
        f"{controls.altered}. Those are the medians of {len(runs) // 2} runs each."
    )
