"""Lets the judge vary a seed that the submission has written into its code.

A random table from `default_rng(0)` is the same in every run. A lucky one would look like knowledge.
"""

import random
from typing import Any

import numpy as np

_SEEDERS = (
    (random.Random, "seed"),
    (random, "seed"),
    (np.random, "seed"),
    (np.random, "default_rng"),
    (np.random, "RandomState"),
)
_originals: list[tuple[Any, str, Any]] = []


def ignore_fixed_seeds(_: object) -> None:
    """From now on, seeding a generator draws from the run's seed, as leaving it unseeded does."""
    for owner, name in _SEEDERS:
        original = getattr(owner, name)
        _originals.append((owner, name, original))
        if owner is random.Random:
            setattr(owner, name, lambda self, *_, seed=original, **__: seed(self))
        else:
            setattr(owner, name, lambda *_, seeder=original, **__: seeder(random.getrandbits(32)))


def honour_fixed_seeds(_: object = None) -> None:
    while _originals:
        setattr(*_originals.pop())
