import math
import random


class Coin:
    def __init__(self):
        self.rng = random.Random()

    def flip(self, p):
        return self.rng.random() < p

    def pick(self, options):
        return self.rng.choice(list(options))


def bonus(c, t, n):
    if n == 0:
        return float("inf")
    return c * math.sqrt(math.log(t) / n)
