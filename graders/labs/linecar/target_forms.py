"""The ways to work out a TD target, right and wrong. A target is made of four choices, and several may be wrong."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from statistics import fmean
from typing import NamedTuple

from .batches import SQUARE, is_near
from .network_probes import Array, Batch, Step

_MOST_MISTAKES = 2

# Each choice has the id of its mistake, or "" if it is right.
_FUTURES: list[tuple[str, Callable[[Step, Batch], float]]] = [
    ("", lambda step, _: max(step.target)),
    ("", lambda step, _: step.target[step.online.index(max(step.online))]),  # Double DQN
    ("target.is-online", lambda step, _: max(step.online)),
    ("target.is-online", lambda step, _: step.online[step.target.index(max(step.target))]),
    ("targets.index-for-value", lambda step, _: step.online.index(max(step.online))),
    ("targets.index-for-value", lambda step, _: step.target.index(max(step.target))),
    ("targets.batch-axis", lambda _, batch: max(max(step.target) for step in batch.steps)),
    ("targets.not-the-maximum", lambda step, _: min(step.target)),
    ("targets.not-the-maximum", lambda step, _: fmean(step.target)),
    ("targets.not-the-maximum", lambda step, _: sum(step.target)),
    ("targets.not-the-maximum", lambda step, _: step.target[0]),
    ("targets.not-the-maximum", lambda step, _: step.target[-1]),
    ("targets.not-the-maximum", lambda step, _: max(step.target[:2])),
    ("targets.not-the-maximum", lambda step, _: max(0, *step.target)),
    ("targets.not-the-maximum", lambda step, _: step.target[step.online.index(min(step.online))]),
    ("targets.batch-axis", lambda _, batch: max(batch.steps[0].target)),
    ("targets.future-ignored", lambda step, _: 0),
]
# The weights of the reward and of the future.
_MASKS: list[tuple[str, Callable[[bool, Batch], tuple[float, float]]]] = [
    ("", lambda ended, _: (1, not ended)),
    ("targets.mask-missing", lambda ended, _: (1, 1)),
    ("targets.mask-inverted", lambda ended, _: (1, ended)),
    ("targets.last-reward-masked", lambda ended, _: (not ended, not ended)),
    ("targets.mask-on-the-reward", lambda ended, _: (not ended, 1)),
    ("targets.reward-only-at-the-end", lambda ended, _: (ended, not ended)),
    ("targets.mask-of-integers", lambda ended, _: (1, ~int(ended))),
    ("targets.mask-of-the-batch", lambda _, batch: (1, not any(step.terminated for step in batch.steps))),
    ("targets.mask-of-the-batch", lambda _, batch: (1, not all(step.terminated for step in batch.steps))),
]
_DISCOUNTS: list[tuple[str, Callable[[float], tuple[float, float]]]] = [
    ("", lambda gamma: (1, gamma)),
    ("targets.gamma-misplaced", lambda gamma: (1, 1)),
    ("targets.gamma-misplaced", lambda gamma: (gamma, gamma)),
    ("targets.gamma-misplaced", lambda gamma: (gamma, 1)),
    ("targets.gamma-misplaced", lambda gamma: (1, 1 - gamma)),
    ("targets.gamma-misplaced", lambda gamma: (1, gamma**2)),
    ("targets.gamma-misplaced", lambda gamma: (1 - gamma, gamma)),
    ("targets.wrong-sign", lambda gamma: (1, -gamma)),
    ("targets.wrong-sign", lambda gamma: (-1, gamma)),
    ("targets.reward-ignored", lambda gamma: (0, gamma)),
]
_FINISHES: list[tuple[str, Callable[[float], float]]] = [
    ("", lambda target: target),
    ("targets.rounded", math.trunc),
    ("targets.clipped", lambda target: min(max(target, -1), 1)),
]


class Form(NamedTuple):
    """An index into each list of choices. The default is the handout's rule."""

    future: int = 0
    mask: int = 0
    discount: int = 0
    finish: int = 0

    def targets(self, batch: Batch) -> list[float]:
        _, future = _FUTURES[self.future]
        _, mask = _MASKS[self.mask]
        _, discount = _DISCOUNTS[self.discount]
        _, finish = _FINISHES[self.finish]
        now, later = discount(batch.gamma)
        targets = []
        for step in batch.steps:
            kept, going_on = mask(step.terminated, batch)
            targets.append(finish(now * kept * step.reward + later * going_on * future(step, batch)))
        return targets

    def mistakes(self) -> list[tuple[str, "Form"]]:
        """Each mistake's id, and this form with only that one mended."""
        choices: dict[str, Sequence[tuple[str, object]]] = {
            "future": _FUTURES,
            "mask": _MASKS,
            "discount": _DISCOUNTS,
            "finish": _FINISHES,
        }
        ids = {part: choices[part][index][0] for part, index in self._asdict().items()}
        return [(id, self._replace(**{part: 0})) for part, id in ids.items() if id]

    def reads_online(self) -> bool:
        changed = [step._replace(online=(*step.online[1:], step.online[0] + 10)) for step in SQUARE.steps]
        return self.targets(SQUARE) != self.targets(SQUARE._replace(steps=changed))


RULE = Form()
DOUBLE_DQN = Form(future=1)


@cache
def _forms() -> list[Form]:
    """Those with the fewest mistakes come first."""
    indexes = product(range(len(_FUTURES)), range(len(_MASKS)), range(len(_DISCOUNTS)), range(len(_FINISHES)))
    counts = {form: len(form.mistakes()) for form in map(Form._make, indexes)}
    return sorted((form for form in counts if counts[form] <= _MOST_MISTAKES), key=counts.__getitem__)


def form_that_gives(batches: list[Batch], seen: list[Array]) -> Form | None:
    pairs = list(zip(batches, seen, strict=True))[::-1]  # the last case rules out the most
    for form in _forms():
        if all(is_near(answer, form.targets(batch)) for batch, answer in pairs):
            return form
    return None
