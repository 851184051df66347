"""The mazes of a run, and how a greedy route through one compares with the best."""

import math
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from environments.maze.generating import generated, inverted
from environments.maze.physics import DISCOUNT, Maze
from environments.maze.solving import Route, best_route

_EXACT = 1e-6
_STAGES = 8
_LONGEST_STAGE = 30_000  # steps


@dataclass(frozen=True)
class Trial:
    name: str
    maze: Maze
    best: Route

    def share(self, route: Route) -> float:
        """In per cent of the way from pacing up and down for ever to the best return."""
        if route.value >= self.best.value - _EXACT:
            return 100.0
        idle = self.maze.rewards.floor / (1 - DISCOUNT)
        if self.best.value <= idle:
            return 0.0
        return 100 * max(0.0, (route.value - idle) / (self.best.value - idle))


def trial(name: str, maze: Maze) -> Trial:
    return Trial(name, maze, best_route(maze))


@lru_cache(24)
def generated_trials(seed: int) -> list[Trial]:
    """A run has the same mazes for every student, and solving them takes longer than training in them."""
    random = Random(seed)
    return [
        trial("a heart on the way", generated(random, 1, backtracking=False)),
        trial("two hearts, with backtracking", generated(random, 2, backtracking=True)),
        trial("three hearts, with backtracking", generated(random, 3, backtracking=True)),
        trial("negated rewards", inverted(generated(random, 2, backtracking=True))),
    ]


def checkpoints(budget: int) -> list[int]:
    """The steps after which the routes are tested."""
    count = max(_STAGES, math.ceil(budget / _LONGEST_STAGE))
    stages = [budget * stage // count for stage in range(1, count + 1)]
    # Most robots are done within the first stage, so it is tested more closely.
    early = [stages[0] * quarter // 4 for quarter in (1, 2, 3)]
    return early + stages
