import random
from dataclasses import dataclass


@dataclass(frozen=True)
class LinearSchedule:
    start: float
    end: float
    duration: float = 1.0

    def __call__(self, progress):
        return self.start + min(progress / self.duration, 1.0) * (self.end - self.start)


class Policy:
    def __init__(self, actions, seed=None):
        self.actions = list(actions)
        self.rng = random.Random(seed)

    def greedy(self, row):
        top = max(row)
        return self.rng.choice([a for a in self.actions if row[a] == top])

    def should_explore(self, epsilon):
        return self.rng.random() < epsilon

    def any_action(self):
        return self.rng.choice(self.actions)
