"""The pole's step against Gymnasium's CartPole, and what the examples cost to grade."""

from random import Random

from benchmarks.worlds import measure
from environments.episodes import observations
from environments.pole.physics import POLE

if __name__ == "__main__":
    pushes = bytes(Random(0).choices(range(POLE.actions), k=2000))
    seen = [observation for game in observations(POLE, Random(0), pushes) for observation in game[:-1]]
    measure("pole", POLE.step, list(zip(seen, pushes, strict=False)))
