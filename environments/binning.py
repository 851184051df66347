"""Turning a measurement into a bin number, quickly.

>>> edges = even_edges(-1.0, 1.0, bins=4)
>>> edges
(-0.5, 0.0, 0.5)
>>> bin_of(edges, -7.0), bin_of(edges, 0.2), bin_of(edges, 1.0)
(0, 2, 3)

`bin_of(edges, value)` counts the ascending edges at or below the value. So n edges make n + 1 bins,
numbered 0 to n, and no value is ever out of range.
"""

from bisect import bisect_right as bin_of

__all__ = ["bin_of", "even_edges"]


def even_edges(low: float, high: float, bins: int) -> tuple[float, ...]:
    """The edges that cut low..high into equal bins. Values beyond either end fall into the outer bins."""
    if bins < 1:
        raise ValueError(f"bins must be at least 1, not {bins}")
    if low >= high:
        raise ValueError(f"low must be below high, but low is {low} and high is {high}. Are they swapped?")
    return tuple((low * (bins - i) + high * i) / bins for i in range(1, bins))
