from dataclasses import dataclass
from enum import IntEnum
Move = IntEnum("Move", "FORWARD BACK ATTACK PARRY WAIT", start=0)
@dataclass(frozen=True)
class View:
    distance: int
    pose: int


class QTable:
    __slots__ = ("_rows",)

    def __init__(self):
        self._rows = {}

    def value(self, s, a):
        return self._rows[s][a] if s in self._rows else 0.0

    def nudge(self, s, a, target, rate):
        row = self._rows.setdefault(s, [0.0] * 5)
        row[a] += rate * (target - row[a])
