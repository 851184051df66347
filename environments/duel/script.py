"""What the duel starter does when it is run directly."""

from random import Random
from types import SimpleNamespace
from typing import Any

from environments.duel.opponents import against_panel
from environments.duel.sparring import Sparring, completed

_BOUTS = 2000


def main(names: dict[str, Any]) -> None:
    """Have the fencers whose functions are in `names` spar, and print how the left one does against the panel."""
    if names["__name__"] != "__main__":
        return
    sparring, random = Sparring(completed(SimpleNamespace(**names))), Random()
    for _ in range(_BOUTS):
        sparring.spar(random)
    print(f"After {_BOUTS:,} bouts of self-play, in 100 bouts against each opponent:")
    for name, results in against_panel(sparring.fencer(0, exploring=False), 100, random).items():
        print(f"{name:8} won {results.count(1):3}   drew {results.count(0):3}   lost {results.count(-1):3}")
