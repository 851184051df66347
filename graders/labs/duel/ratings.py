"""A round robin among policies, and ratings from its results."""

from collections.abc import Callable
from itertools import combinations
from random import Random

import numpy as np
from numpy.typing import NDArray

from environments.duel.physics import ACTIONS, Fencer, Policy, result

SLIP = 0.1  # two faultless fencers would only ever draw
_AVERAGE_RATING = 1500
_ITERATIONS = 2000


def round_robin(policies: dict[str, Policy], bouts: int, random_for: Callable[[str, str], Random]) -> NDArray[np.int64]:
    """`wins[i, j]` is how often fencer i beat fencer j. A pair's bouts do not depend on who else takes part."""
    ids = list(policies)
    wins = np.zeros((len(ids), len(ids)), np.int64)
    for (i, one), (j, other) in combinations(enumerate(ids), 2):
        random = random_for(one, other)
        first, second = _slipping(policies[one], random), _slipping(policies[other], random)
        scores = [-result(second, first, random) if n % 2 else result(first, second, random) for n in range(bouts)]
        wins[i, j], wins[j, i] = scores.count(1), scores.count(-1)
    return wins


def _slipping(policy: Policy, random: Random) -> Fencer:
    return lambda seen: random.randrange(len(ACTIONS)) if random.random() < SLIP else policy[seen]


def ratings(wins: NDArray[np.int64], bouts: int) -> list[float]:
    """Bradley–Terry strengths on the Elo scale. Each pair gets one more draw, so that no rating is infinite."""
    games = (bouts + 1) * (1 - np.eye(len(wins)))
    points = ((games + wins - wins.T) / 2).sum(axis=1)
    strength = np.ones(len(wins))
    for _ in range(_ITERATIONS):
        strength = points / (games / (strength[:, None] + strength)).sum(axis=1)
        strength /= np.exp(np.log(strength).mean())
    return [_AVERAGE_RATING + 400 * float(np.log10(value)) for value in strength]
