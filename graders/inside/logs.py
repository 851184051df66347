"""Sends the actions of whole episodes to the judge, which replays them."""

import math
from collections.abc import Iterator

from environments.episodes import Streak

_STEPS_PER_MESSAGE = 2000


def in_messages(lengths: Iterator[int], log: bytearray, enough: float = math.inf) -> Iterator[list[bytearray]]:
    """`lengths` plays the episodes and fills `log`. It stops once the best streak is `enough`."""
    streak, unsent, steps = Streak(), [], 0
    try:
        for length in lengths:
            streak.add(length)
            unsent.append(log[-length:])
            steps += length
            if streak.best >= enough:
                break
            if steps >= _STEPS_PER_MESSAGE:
                yield unsent
                unsent, steps = [], 0
    finally:  # an exception must not lose the episodes before it
        if unsent:
            yield unsent
