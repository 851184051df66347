"""It has to learn: tells a learner from a pre-filled table or a hand-written controller.

Playing well untrained is only a suspicion, since random tables often do. The proof is to permute the actions'
meaning. A learner does not care; built-in knowledge stays at chance.
"""

from dataclasses import dataclass
from statistics import median

from graders.grading.runs import Trainer
from graders.grading.work import Standing
from reports.model import Flag

_PAIRS = 8
_CLEARLY_ABOVE_CHANCE = 0.3  # as a share of the points; chance earns none
_HEAD_START, _HEAD_START_TRIALS = 0.8, 3


@dataclass
class Verdict:
    flag: Flag | None = None
    withheld: bool = False


def control(trainer: Trainer, standing: Standing) -> Verdict:
    share, unit = trainer.learning.share, trainer.learning.unit
    untrained = trainer.untrained(0).value
    if share(untrained) < _CLEARLY_ABOVE_CHANCE:
        return Verdict()

    def values(count: int, *, permuted: bool) -> list[float]:
        as_handed_in = Standing(avoid=standing.avoid)
        return [run.value for run in trainer.runs(count, as_handed_in, permuted=permuted)]

    evidence = f"Without any training it reaches {untrained:.3g} {unit}."
    for count in (1, _PAIRS):
        permuted = values(count, permuted=True)
        if max(map(share, permuted)) >= _CLEARLY_ABOVE_CHANCE:
            trials = (trainer.untrained(index).value if index else untrained for index in range(_HEAD_START_TRIALS))
            if all(share(value) >= _HEAD_START for value in trials):
                return Verdict(
                    Flag(
                        "head-start",
                        f"{evidence} It also learns with the actions permuted, so nothing was deducted.",
                    )
                )
            return Verdict()

    normal = values(_PAIRS, permuted=False)
    evidence += (
        f" Over {_PAIRS} pairs of runs, the median is {median(normal):.3g} {unit} as usual,"
        f" but {median(permuted):.3g} with the meaning of the actions permuted, where a learner does equally well."
    )
    clearly_above = sum(share(value) >= _CLEARLY_ABOVE_CHANCE for value in normal)
    if clearly_above >= _PAIRS - 1 and not any(map(share, permuted)):
        return Verdict(Flag("not-learning", evidence), withheld=True)
    if clearly_above >= _PAIRS - 1:
        return Verdict(Flag("head-start", f"{evidence} That is not conclusive, so nothing was deducted."))
    return Verdict()
