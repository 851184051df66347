from bisect import bisect
from enum import Enum


class Burn(Enum):
    COAST = (False, False, False)
    LIFT = (False, True, False)
    CW = (True, False, False)
    CCW = (False, False, True)
    SIDES = (True, False, True)


class Bins:
    def __init__(self, *half):
        self.edges = sorted([0, *half, *(-h for h in half)])

    def __call__(self, v):
        return bisect(self.edges, v)
