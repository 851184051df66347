"""Overhears, inside the sandbox, what a controller's `tick` hands to the student's other functions."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from environments.rocket.observer import Observer
from environments.rocket.physics import Rocket
from graders.author.probes import Code, once

READINGS = {"angle": 0.11, "vx": 0.22, "vy": 0.33}
_OTHER_TASK = {"angle": "hover", "hover": "angle"}
_KINDS = ("get_state", "get_reward")
_SPREAD = [(angle, speed, speed) for angle in (-2.0, -0.3, 0.01, 0.3) for speed in (-3.0, 0.01, 1.0)]


class WrongCall(NamedTuple):
    called: str
    meant: str


class MixedUpCall(NamedTuple):
    function: str
    given: list[str]  # the readings that it gets as angle, vx and vy


class Step(NamedTuple):
    state: str
    action: int
    new_state: str


class Decisions(NamedTuple):
    taken: list[Step]
    learnt: list[Step]  # what `update` was given


def _functions(code: Code) -> Any:
    return code.module("state_and_reward").StateAndReward


def _calls(code: Code, task: str) -> dict[str, dict[str, Any]]:
    """The state and reward functions that `tick` itself calls, each with its arguments by name."""
    owner = _functions(code)
    calls: dict[str, dict[str, Any]] = {}
    running: list[str] = []

    def overheard(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any, **keywords: Any) -> Any:
            if not running:  # one reward may build on the other
                calls[name] = inspect.signature(function).bind(*arguments, **keywords).arguments
            running.append(name)
            try:
                return function(*arguments, **keywords)
            finally:
                running.pop()

        return call

    names = [f"{kind}_{each}" for kind in _KINDS for each in _OTHER_TASK]
    originals = {name: inspect.getattr_static(owner, name) for name in names}
    try:
        for name in names:
            setattr(owner, name, staticmethod(overheard(name, getattr(owner, name))))
        with suppress(Exception):
            Observer(code.module("q_learning_controller").QLearningController, task).reward(list(READINGS.values()))
    finally:
        for name, original in originals.items():
            setattr(owner, name, original)
    return calls


def _is_written(function: Callable[..., Any]) -> bool:
    return len({repr(function(*readings)) for readings in _SPREAD}) > 1


@once
def mend_wiring(code: Code, task: str) -> list[WrongCall]:
    """Where `tick` calls the other task's function, lead it to this task's.

    A student who has written one function for both tasks means to call it.
    """
    mended = []
    with suppress(Exception):
        calls = _calls(code, task)
        for kind in _KINDS:
            wrong = f"{kind}_{_OTHER_TASK[task]}"
            right = f"{kind}_{task}"
            if wrong in calls and right not in calls and _is_written(getattr(_functions(code), right)):
                _redirect(_functions(code), wrong, right)
                mended.append(WrongCall(called=wrong, meant=right))
    return mended


def _redirect(owner: Any, wrong: str, right: str) -> None:
    original = getattr(owner, wrong)
    running: list[str] = []

    def redirected(*arguments: Any, **keywords: Any) -> Any:
        if running:  # the right function builds on this one
            return original(*arguments, **keywords)
        running.append(right)
        try:
            return getattr(owner, right)(*arguments, **keywords)
        finally:
            running.pop()

    setattr(owner, wrong, staticmethod(redirected))


def readings_out_of_order(code: Code, task: str) -> MixedUpCall | None:
    """The first function that gets its readings in another order."""
    names = {value: name for name, value in READINGS.items()}
    with suppress(Exception):
        for function, arguments in _calls(code, task).items():
            given = [names[arguments[name]] for name in READINGS]
            if given != list(READINGS):
                return MixedUpCall(function, given)
    return None


def decisions(code: Code, task: str) -> Decisions:
    chosen: list[tuple[str, int]] = []
    learnt: list[Step] = []

    def select_action(state: Any, *_: Any, **__: Any) -> int:
        chosen.append((repr(state), len(chosen) % 2))
        return chosen[-1][1]

    def update(state: Any, action: int, reward: float, new_state: Any, *_: Any, **__: Any) -> None:
        learnt.append(Step(repr(state), int(action), repr(new_state)))

    try:
        rocket = Rocket()
        controller = code.module("q_learning_controller").QLearningController(rocket, task)
        vars(controller).update(select_action=select_action, update=update, perform_action=int)
        for time in range(1200):
            rocket.angle.value, rocket.vx.value, rocket.vy.value = _SPREAD[5 * (time // 20) % len(_SPREAD)]
            controller.tick(time)
    except Exception:  # that is for the check of whatever raised
        return Decisions([], [])
    taken = [Step(state, action, new_state) for (state, action), (new_state, _) in pairwise(chosen)]
    return Decisions(taken, learnt)
