"""The sandbox's side of a training run: what a lab's learner is given, and what it must be able to do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct


class Setup(Struct):
    """How one run is to be trained."""

    seed: int  # for training only. The sandbox never sees the seed of a test
    budget: int
    meanings: list[int]  # what each of the agent's actions does in the world
    learns: bool  # False in a control, where nothing may be learnt from what happens
    trains: bool  # False for a look at the agent as it starts
    watching: bool  # keep the records that explain a result, which takes time
    enough: float | None  # a value at which the run may stop
    recording: bool = False  # write the run down, for a twin to reproduce


class Progress(Struct):
    """A learner's sign of life. A lab may add fields."""

    spent: int  # of the budget, since the run began. It rises with every report


class Learner(ABC):
    """A student's agent in training. Its constructor takes the `Code` first, and then whatever the experiment sends."""

    @abstractmethod
    def train(self, until: int) -> Iterator[Progress]:
        """Go on training until that much of the budget is spent. Report about every 2,000 steps."""


def without_experience(
    update: Callable[..., Any], is_ending: Callable[..., Any] = lambda *_: True
) -> Callable[..., Any]:
    """An update that learns one step over and over: the first that `is_ending`, given the update's arguments.

    It is still called as often as usual, so whatever else it does, such as loading a table, still happens.
    """
    kept: list[tuple[Any, ...]] = []

    def repeat(*arguments: Any, **keywords: Any) -> Any:
        if not kept and not keywords and is_ending(*arguments):
            kept.append(arguments)
        return update(*kept[0]) if kept else None

    return repeat
