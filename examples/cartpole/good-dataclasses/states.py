from __future__ import annotations

from bisect import bisect
from dataclasses import dataclass


@dataclass(frozen=True)
class State:
    drift: int
    lean: int
    spin: int

    @classmethod
    def observe(cls, _x: float, v: float, theta: float, omega: float) -> State:
        return cls(
            drift=bisect((-0.8, 0.8), v),
            lean=bisect((-0.1, -0.04, 0.0, 0.04, 0.1), theta),
            spin=bisect((-0.7, -0.25, 0.0, 0.25, 0.7), omega),
        )
