"""What the maze's checks call inside the sandbox."""

from collections.abc import Callable
from functools import cache
from typing import Any

from environments.episodes import as_number
from environments.maze import script  # noqa: F401  (what the starter imports is loaded once, before the fork)
from environments.maze.agent import completed
from environments.maze.maps import EXAMPLE, parse
from environments.maze.physics import ACTIONS
from graders.author.probes import Code, ModuleProbes, PerItem, need

_START, _HEARTS = parse(EXAMPLE).beginning


class MazeProbes(ModuleProbes):
    actions = len(ACTIONS)
    state_name = "encode"
    situations = ((_START, _HEARTS), ((1, 2), _HEARTS), ((2, 1), _HEARTS))

    def __init__(self, code: Code) -> None:
        super().__init__(code)
        self._maze = cache(parse)

    def load(self) -> Any:
        return completed(self.code.module("maze_learner"))

    def state(self, function: Callable[..., Any], situation: Any, world: str) -> Any:
        """`world` is the text of a map."""
        position, hearts = situation
        return function(self._maze(world or EXAMPLE), tuple(position), tuple(hearts))

    def state_counts(self, map_texts: list[str]) -> PerItem[float]:
        count = need(self.module(), "state_count")
        return [as_number(count(parse(text)) or 0, "state_count") for text in map_texts]
