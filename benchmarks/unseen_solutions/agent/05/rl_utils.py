import math

import numpy as np


class Memory:
    def __init__(self):
        self.where = {}
        self.steps = []

    def store(self, s, a, *outcome):
        if (s, a) in self.where:
            self.steps[self.where[s, a]] = (s, a, *outcome)
        else:
            self.where[s, a] = len(self.steps)
            self.steps.append((s, a, *outcome))

    def draw(self):
        return self.steps[np.random.randint(len(self.steps))]


class Grid:
    def __init__(self, origin, width, side, first):
        self.origin, self.width, self.side, self.first = origin, width, side, first

    def locate(self, point):
        cells = [math.floor(x) for x in (point - self.origin) / self.width]
        return self.first + sum(c * self.side**d for d, c in enumerate(cells))


def td_target(reward, gamma, value, terminated):
    return reward if terminated else reward + gamma * value
