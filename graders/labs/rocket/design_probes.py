"""Finds the states and rewards that a controller gives to some readings, inside the sandbox."""

import math
from collections.abc import Callable
from typing import Any

from environments.episodes import as_number
from environments.rocket.observer import Observer
from graders.author.probes import Code, PerItem, TableProbes, hashable, need, once, shown

from .stand_ins import student_class

Point = tuple[float, ...]  # angle, vx, vy


class _Statics:
    """Stands in for an Observer where the controller's tick cannot be followed."""

    def __init__(self, functions: Any, task: str) -> None:
        self._functions = functions
        self._task = task

    def state(self, readings: Any) -> Any:
        return need(self._functions, f"get_state_{self._task}")(*readings)

    def reward(self, readings: Any) -> Any:
        return need(self._functions, f"get_reward_{self._task}")(*readings)

    def rewards_along(self, path: Any) -> list[Any]:
        return list(map(self.reward, path))


@once
def observer_of(code: Code, task: str) -> Observer | _Statics:
    """Students may bin inside the controller, so listen to that if it works."""
    try:
        observer = Observer(student_class(code), task)
        observer.reward((0.0137, 0.0211, -0.0173))
    except Exception:
        return _Statics(need(code.module("state_and_reward"), "StateAndReward"), task)
    return observer


class States(TableProbes):
    def state_function(self, name: str) -> Callable[[Any], tuple[Any, Any]]:
        observer = observer_of(self.code, name.removeprefix("get_state_"))

        def state_and_cell(readings: Point) -> tuple[Any, Any]:
            state = hashable(observer.state(readings), name)
            return state, state

        return state_and_cell


def state_texts(code: Code, task: str, points: list[Point]) -> PerItem[str]:
    return [shown(observer_of(code, task).state(point)) for point in points]


def rewards(code: Code, task: str, forgiving: bool, points: list[Point]) -> PerItem[float]:
    """If `forgiving`, NaN stands for an exception."""
    observer = observer_of(code, task)
    found = []
    for point in points:
        try:
            found.append(as_number(observer.reward(point), f"get_reward_{task}"))
        except Exception:
            if not forgiving:
                raise
            found.append(math.nan)
    return found


def rewards_in_motion(code: Code, task: str, path: list[Point]) -> int:
    """How many different rewards a moving rocket gets."""
    return len(set(observer_of(code, task).rewards_along(path)))
