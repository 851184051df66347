"""Sees what a controller does with the engines, inside the sandbox. The update and the design have their own probes."""

from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta

from environments.episodes import BadAnswer
from environments.rocket.physics import HOME, Rocket
from graders.author.probes import Code, PerItem, let_time_pass, need, once

from .stand_ins import student_class

_MOST_ACTIONS = 64

Pattern = Annotated[int, Meta(ge=0, le=7)]  # which engines are on
Effect = Annotated[tuple[Pattern, ...], Meta(min_length=8, max_length=8)]  # what an action leaves, after each pattern
Since = Literal["creation", "first tick", "fourth tick"]  # from when the sensors show a case's readings


class Sensors(NamedTuple):
    """By default, at rest at the start."""

    x: float = HOME[0]
    y: float = HOME[1]
    vx: float = 0.0
    vy: float = 0.0
    angle: float = 0.0


def import_tutorial(code: Code) -> None:
    code.module("tutorial_controller")


def tutorial_patterns(code: Code, before: Pattern, ticks: int, since: Since, cases: list[Sensors]) -> PerItem[Pattern]:
    """The engines after a while with these readings."""
    patterns = []
    for sensors in cases:
        rocket = Rocket()
        if since == "creation":
            _hold(rocket, sensors)
        controller = need(code.module("tutorial_controller"), "TutorialController")(rocket)
        rocket.pattern = before
        for time in range(ticks):
            if since != "fourth tick" or time >= 3:
                _hold(rocket, sensors)
            controller.tick(time)
            let_time_pass(1 / 60)  # for code that prints only so often by the clock
        patterns.append(rocket.pattern)
    return patterns


def _hold(rocket: Rocket, sensors: Sensors) -> None:
    rocket.x.value, rocket.y.value, rocket.vx.value, rocket.vy.value, rocket.angle.value = sensors


def new_controller(code: Code, task: str) -> tuple[Rocket, Any]:
    rocket = Rocket()
    return rocket, student_class(code)(rocket, task)


@once
def larger_task(code: Code) -> str:
    """The one that has more actions."""
    return max(("hover", "angle"), key=lambda task: action_count(code, task))


def action_count(code: Code, task: str) -> int:
    count = need(new_controller(code, task)[1], "NUM_ACTIONS")
    if not hasattr(count, "__index__") or not 1 <= count <= _MOST_ACTIONS:
        raise BadAnswer("NUM_ACTIONS", count, f"a whole number from 1 to {_MOST_ACTIONS}")
    return int(count)


def action_effects(code: Code, task: str, forgiving: bool, actions: list[int]) -> PerItem[Effect]:
    """If `forgiving`, an action that raises counts as one that does nothing."""

    def effect(action: int, pattern: int) -> int:
        rocket, controller = new_controller(code, task)
        rocket.pattern = pattern
        try:
            need(controller, "perform_action")(action)
        except Exception:
            if not forgiving:
                raise
            return pattern
        return rocket.pattern

    return [tuple(effect(action, pattern) for pattern in range(8)) for action in actions]


def patterns_reached(code: Code, task: str, actions: list[int]) -> PerItem[Pattern]:
    rocket, controller = new_controller(code, task)
    patterns = []
    for action in actions:
        controller.perform_action(action)
        patterns.append(rocket.pattern)
    return patterns
