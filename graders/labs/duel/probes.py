"""What the duel's checks call inside the sandbox."""

from collections.abc import Callable
from typing import Any

from environments.duel import script  # noqa: F401  (what the starter imports is loaded once, before the fork)
from environments.duel.physics import ACTIONS, VIEWS
from environments.duel.sparring import completed
from environments.episodes import as_number
from graders.author.probes import ModuleProbes, PerItem, need


class DuelProbes(ModuleProbes):
    actions = len(ACTIONS)
    state_name = "encode"
    situations = VIEWS

    def load(self) -> Any:
        return completed(self.code.module("duel_learner"))

    def state(self, function: Callable[..., Any], situation: Any, world: str) -> Any:
        return function(*situation)

    def rewards(self, steps: list[tuple[str, int]]) -> PerItem[float]:
        reward = need(self.module(), "reward")
        return [as_number(reward(outcome, distance), f"reward({outcome!r}, {distance})") for outcome, distance in steps]
