"""Moves the seeds that a submission sets by an amount that differs from run to run.

With `manual_seed(0)` in a training loop, all runs would share their luck, and bad luck in the altered ones would look
like a policy that is built in. Within a run, equal seeds still give equal numbers, which honest code may rely on.
"""

import random
import sys
from collections.abc import Callable, Collection
from functools import wraps
from numbers import Integral
from typing import Any

import numpy as np
from gymnasium.spaces import Space

from graders.sandbox.guest.fixed_seeds import replace_for_now


def move_own_seeds(files: Collection[str], offset: int) -> None:
    """Only in calls from these files: the sandbox's copy of a world must draw what the judge's does."""

    def moved(value: Any) -> Any:
        return (int(value) + offset) % 2**32 if isinstance(value, Integral) else value

    def moving(function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function, updated=())
        def call(*arguments: Any, **keywords: Any) -> Any:
            caller = sys._getframe(1)
            if caller.f_code is random.Random.__init__.__code__:
                caller = sys._getframe(2)
            if caller.f_code.co_filename not in files:
                return function(*arguments, **keywords)
            return function(*map(moved, arguments), **{name: moved(value) for name, value in keywords.items()})

        return call

    real_state = np.random.RandomState

    class LikeRandomState(type):
        __call__ = staticmethod(moving(real_state))

        def __instancecheck__(cls, value: object) -> bool:
            return isinstance(value, real_state)

    seeders = [
        (random, "seed"),
        (random.Random, "seed"),
        (np.random, "seed"),
        (np.random, "default_rng"),
        (Space, "seed"),
    ]
    if torch := sys.modules.get("torch"):
        seeders += [(torch, "manual_seed"), (torch.random, "manual_seed")]
    for owner, name in seeders:
        replace_for_now(owner, name, moving(getattr(owner, name)))
    replace_for_now(np.random, "RandomState", LikeRandomState("RandomState", (real_state,), {}))
