"""Sends the actions of whole episodes to the judge, which replays them."""

import math
from collections.abc import Iterator

from environments.episodes import Streak

_STEPS_PER_MESSAGE = 2000


def in_messages(lengths: Iterator[int], log: bytearray, enough: float = math.inf) -> Iterator[bytes]:
    """`lengths` plays the episodes and fills `log`. It stops once the best streak is `enough`."""
    streak, sent, whole = Streak(), 0, 0
    try:
        for length in lengths:
            streak.add(length)
            whole += length
            if streak.best >= enough:
                break
            if whole - sent >= _STEPS_PER_MESSAGE:
                yield bytes(log[sent:whole])
                sent = whole
    finally:  # an exception must not lose the episodes before it
        if whole > sent:
            yield bytes(log[sent:whole])
