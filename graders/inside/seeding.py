"""Makes every usual source of randomness repeat, including generators that are created without a seed."""

import os
import random
import time
from typing import Any

import numpy as np

_entropy = random.Random()
_seed_generator = random.Random.seed
_nanoseconds = [0]


def _seed(self: random.Random, a: Any = None, version: int = 2) -> None:
    _seed_generator(self, _entropy.getrandbits(128) if a is None else a, version)


def _time_ns() -> int:
    _nanoseconds[0] += 1000
    return _nanoseconds[0]


def take_over_entropy() -> None:
    """From now on, asking the system for randomness draws from the seed. So does the clock, a popular seed."""
    time.time_ns, time.time = _time_ns, lambda: _time_ns() / 1e9
    os.urandom = random._urandom = _entropy.randbytes  # type: ignore[attr-defined]
    random.Random.seed = _seed  # type: ignore[method-assign]
    random.seed = random._inst.seed


def seed_everything(seed: int) -> None:
    _entropy.seed(seed)
    random.seed(_entropy.getrandbits(128))
    np.random.seed(_entropy.getrandbits(32))
    _nanoseconds[0] = (1_700_000_000 + seed % 10**8) * 10**9
