"""From the points of single runs to a score, its interval, and how many more runs it needs."""

import math
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import TypeVar

import numpy as np

from graders.config.settings import Runs

T = TypeVar("T")

_CONFIDENCE = 0.95
_RUNS_BEFORE_A_NEAR_MISS = 48  # full marks are not lost to a few unlucky runs
_UNSETTLED = 1.2  # times the wanted standard error


def middle_half(ordered: Sequence[T]) -> Sequence[T]:
    cut = len(ordered) // 4
    return ordered[cut : len(ordered) - cut]


def interquartile_mean(values: Sequence[float]) -> float:
    return fmean(middle_half(sorted(values)))


def standard_error(values: Sequence[float], caution: float = 1.0) -> float:
    """Of the interquartile mean, from the winsorized spread.

    The textbook clips at the quartiles. Points pile up at none and at all, and a sample's quartile often lands
    on such a pile when the true one does not, so this clips `caution` standard errors of the quartile further out.
    """
    n, ordered = len(values), sorted(values)
    cut = max(0, math.floor(n / 4 - caution * math.sqrt(n * 3 / 16)))
    low, high = ordered[cut], ordered[n - 1 - cut]
    return float(np.clip(ordered, low, high).std(ddof=1)) / (0.5 * math.sqrt(n))


def interval(values: Sequence[float]) -> tuple[float, float]:
    """95%, for the interquartile mean. It stays within what was observed."""
    from scipy.special import stdtrit  # here, since only a submission that trains should wait for SciPy to load

    freedom = max(len(values) // 2 - 1, 2)
    t = float(stdtrit(freedom, (1 + _CONFIDENCE) / 2))
    centre, half = interquartile_mean(values), t * standard_error(values)
    return max(centre - half, min(values)), min(centre + half, max(values))


def points_interval(points: Sequence[float], max_points: float) -> tuple[float, float]:
    """Never a single point: a few runs can all earn full marks, or none, when the long run is just short of that."""
    low, high = interval(points)
    centre, least = interquartile_mean(points), max_points / (5 * len(points))
    return max(min(low, centre - least), 0.0), min(max(high, centre + least), max_points)


def chance_of_ranks(one: Sequence[float], other: Sequence[float]) -> float:
    """How often two groups of runs would rank so differently by luck alone (Mann and Whitney's two-sided test)."""
    from scipy.stats import mannwhitneyu

    return float(mannwhitneyu(one, other).pvalue)


def gather(first: Callable[[int], list[float]], plan: Runs, most: int, max_points: float) -> list[float]:
    """The points of as many runs as the score needs. `first(n)` gives those of the first n runs."""
    points = first(min(plan.pilot, most))
    while (wanted := _runs_wanted(points, plan, most, max_points)) > len(points):
        points = first(wanted)
    return points


def is_settled(points: Sequence[float], target_error: float) -> bool:
    return standard_error(points) <= _UNSETTLED * target_error


def _runs_wanted(points: Sequence[float], plan: Runs, most: int, max_points: float) -> int:
    """The total to have before looking again. It equals len(points) when that is enough.

    Each look plans the whole remainder, since looking after every run would stop on lucky streaks.
    """
    n = len(points)
    may_deserve_all = round(interquartile_mean(points), 1) < max_points <= points_interval(points, max_points)[1]
    if may_deserve_all and n < _RUNS_BEFORE_A_NEAR_MISS:
        return min(most, _RUNS_BEFORE_A_NEAR_MISS)
    if max(points) - min(points) <= plan.standard_error:
        return n
    needed = max(n * (standard_error(points, plan.caution) / plan.standard_error) ** 2, 16)
    return n if needed <= n else max(n, min(most, 4 * n, 8 * math.ceil(needed / 8)))
