"""Runs a maze submission inside the sandbox."""

from collections.abc import Callable
from typing import Any

from environments.episodes import as_number
from environments.maze import script  # noqa: F401  (what the starter imports is loaded once, before the fork)
from environments.maze.agent import completed
from environments.maze.maps import EXAMPLE, parse
from environments.maze.physics import ACTIONS
from graders.labs.maze import twin_probes  # noqa: F401
from graders.labs.maze.learner import Robot  # noqa: F401
from graders.sandbox.guest.code import Code, need
from graders.sandbox.guest.tabular import learners
from graders.sandbox.guest.tabular.learners import starts_at_zero as starts_at_zero
from graders.sandbox.guest.tabular.learners import watched as watched
from graders.sandbox.guest.tabular.probes import Subject

_EXAMPLE = parse(EXAMPLE)


def _module(code: Code) -> Any:
    module = completed(code.module("maze_learner"))
    code.substitute(module)
    return module


def subject(code: Code) -> Subject:
    module = _module(code)
    situations = [_EXAMPLE.beginning, ((1, 2), _EXAMPLE.beginning[1]), ((2, 1), _EXAMPLE.beginning[1])]
    return learners.ModuleLearner(code, module, len(ACTIONS), lambda seen: module.encode(_EXAMPLE, *seen), situations)


def state_function(code: Code, map_text: str) -> Callable[[Any], tuple[Any, Any]]:
    module, maze = _module(code), code.memory.setdefault(map_text, parse(map_text))
    encode = need(module, "encode")
    table = learners.table_for_states(code, module, len(ACTIONS))
    return learners.with_cell(table, lambda seen: encode(maze, *map(tuple, seen)), "encode")


def state_counts(code: Code, map_texts: list[str]) -> list[float]:
    count = need(_module(code), "state_count")
    return [as_number(count(parse(text)) or 0, "state_count") for text in map_texts]


def declared_constants(code: Code) -> tuple[list[float], float]:
    return learners.constants_of(_module(code))
