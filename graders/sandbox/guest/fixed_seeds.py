"""Lets the judge vary a seed that the submission has written into its code.

A random table from `default_rng(0)` is the same in every run. A lucky one would look like knowledge.
"""

import random
import sys
from typing import Any

import numpy as np

_originals: list[tuple[Any, str, Any]] = []


class _VariedRandomState(np.random.RandomState):
    def __init__(self, *_: Any, **__: Any) -> None:
        super().__init__(random.getrandbits(32))


def ignore_fixed_seeds(_: object) -> None:
    """From now on, seeding a generator draws from the run's seed, as leaving it unseeded does."""
    seed = random.Random.seed
    default_rng = np.random.default_rng
    replace_for_now(random.Random, "seed", lambda generator, *_, **__: seed(generator))
    replace_for_now(random, "seed", lambda *_, **__: None)
    replace_for_now(np.random, "default_rng", lambda *_, **__: default_rng(random.getrandbits(32)))
    replace_for_now(np.random, "RandomState", _VariedRandomState)
    replace_for_now(np.random, "seed", lambda *_, **__: None)
    if torch := sys.modules.get("torch"):
        for module in (torch, torch.random):
            replace_for_now(module, "manual_seed", lambda *_, **__: torch.default_generator)


def honour_fixed_seeds(_: object = None) -> None:
    while _originals:
        setattr(*_originals.pop())


def replace_for_now(owner: Any, name: str, replacement: Any) -> None:
    _originals.append((owner, name, getattr(owner, name)))
    setattr(owner, name, replacement)
