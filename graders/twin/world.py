"""What the compiled loop needs of a world."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from graders.twin.design import Floats

Situation = Any  # all that the world remembers, as a tuple of numbers


def _always(situation: Situation, side: int) -> bool:
    return True


def _one_a_tick(situation: Situation, reward: float, tick: int) -> float:
    return 1.0


@dataclass(frozen=True)
class TwinWorld:
    """Plain functions that Numba can compile, as can all that they call. They only adapt the world's own physics.

    `data` is a two-dimensional array of the lab's choosing, such as a maze's moves. `random` is a NumPy Generator.
    """

    start: Callable[[Any, Floats], Situation]  # (random, data)
    start_at: Callable[[Floats, Floats], Situation]  # (a row of given starts, data)
    # (situation, command, the second side's command, random, data) -> (situation, reward, terminated)
    step: Callable[[Situation, int, int, Any, Floats], tuple[Situation, float, bool]]
    readings: Callable[[Situation, int], tuple[float, ...]]  # (situation, side). All of them floats
    may_choose: Callable[[Situation, int], bool] = _always  # (situation, side)
    score: Callable[[Situation, float, int], float] = _one_a_tick  # (situation, reward, ticks so far), after a tick
    sides: int = 1  # or 2, each with a table of its own
    learns_after_episode: bool = False  # side by side, in place of after each step
    learns_from_last_step: bool = True  # False where an episode just stops, without another look at the world
    # A finite world may train in several episodes at once. `Agent.train` then counts rounds: see lanes.py.
    lanes: int = 1
    sarsa: bool = False  # only with lanes
