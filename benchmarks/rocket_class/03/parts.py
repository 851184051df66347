from __future__ import annotations
from bisect import bisect
from dataclasses import dataclass
from enum import Enum

class Burn(Enum):
    COAST = (False, False, False)
    CLOCKWISE = (True, False, False)
    ANTICLOCKWISE = (False, False, True)
    LIFT = (False, True, False)
    FULL = (True, True, True)

@dataclass(frozen=True)
class Axis:
    edges: tuple[float, ...]

    @classmethod
    def mirrored(cls, *edges: float) -> Axis:
        return cls(tuple(sorted([0.0, *edges, *(-e for e in edges)])))

    def __call__(self, value: float) -> int:
        return bisect(self.edges, value)
