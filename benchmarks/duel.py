"""The duel's tick against Gymnasium's CartPole, and what the examples cost to grade."""

from random import Random

from benchmarks.worlds import measure
from environments.duel.opponents import opponent
from environments.duel.physics import fence, start, tick

if __name__ == "__main__":
    random = Random(0)
    bouts = (fence(opponent("novice", random), opponent("dancer", random), start(random)) for _ in range(200))
    measure("duel", tick, [(bout, left or 0, right or 0) for ticks in bouts for bout, left, right, *_ in ticks])
