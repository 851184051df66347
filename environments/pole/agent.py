"""A student's pole learner with its tables, as `train`, `play` and the grader use it."""

import operator
from collections.abc import Iterator
from random import Random
from typing import Any

from environments.cartpole.physics import Observation
from environments.episodes import BadAnswer, World, as_number
from environments.pole.physics import POLE, Simulator

MOST_STATES = 200_000


def new_tables(states: int) -> tuple[list[list[float]], list[list[int]]]:
    return [[0.0] * POLE.actions for _ in range(states)], [[0] * POLE.actions for _ in range(states)]


def whole_number(value: Any, function: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise BadAnswer(function, value, "a whole number (an int)") from None


def designs(module: Any) -> dict[Any, Any]:
    found = getattr(module, "DESIGNS", None)
    if not isinstance(found, dict) or not found:
        raise BadAnswer("DESIGNS", found, "a dict with at least one design")
    return found


class Agent:
    """With one of its designs, and new tables."""

    def __init__(self, module: Any, design: int = 0) -> None:
        self.module, self.design = module, list(designs(module).values())[design]
        self.states = whole_number(module.state_count(self.design), "state_count")
        if not 0 < self.states <= MOST_STATES:
            raise BadAnswer("state_count", self.states, f"a number of states from 1 to {MOST_STATES:,}")
        tables: tuple[Any, Any] = getattr(module, "new_tables", new_tables)(self.states)
        self.q, self.visits = tables
        self.select = module.select
        self.choose_action = module.choose_action

    def discretize(self, observation: Observation) -> Any:
        return self.module.state_number(observation, self.design)

    def train(self, games: int, starts: Random, world: World = POLE) -> Iterator[int]:
        """Play the student's training games, yielding how many are done."""
        simulator = Simulator(starts, world)
        for game in range(games):
            p = self.module.greedy_chance(game, games)
            as_number(p, "greedy_chance", finite=True)
            self.module.train_game(simulator, self.q, self.visits, self.design, p)
            yield game + 1
