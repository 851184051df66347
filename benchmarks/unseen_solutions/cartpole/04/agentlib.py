from dataclasses import dataclass
@dataclass(frozen=True)
class Situation:
    speed: int
    lean: int
    spin: int

class QTable:
    def __init__(self, initial):
        self.initial = initial
        self._values = {}
    def value(self, s, a):
        return self._values.get((s, a), self.initial)
    def best(self, s):
        return max((self.value(s, a), a) for a in range(2))
    def nudge(self, s, a, goal, step):
        self._values[s, a] = (1 - step) * self.value(s, a) + step * goal
