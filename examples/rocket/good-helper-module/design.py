"""Bins and actions, in one place for tuning."""

from bisect import bisect
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Axis:
    name: str
    edges: tuple[float, ...]

    def __call__(self, value: float) -> str:
        return f"{self.name}={bisect(self.edges, value)}"


class Burn(NamedTuple):
    left: bool = False
    middle: bool = False
    right: bool = False


ANGLE = Axis("angle", (-1.0, -0.3, -0.1, 0.0, 0.1, 0.3, 1.0))
VX = Axis("vx", (-0.4, 0.4))
VY = Axis("vy", (-0.8, -0.2, 0.2, 0.8))
BURNS = (Burn(), Burn(left=True), Burn(right=True), Burn(middle=True), Burn(True, True, True))
