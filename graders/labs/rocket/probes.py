"""What the rocket's rule checks call inside the sandbox."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from environments.episodes import BadAnswer, as_number
from environments.rocket.observer import Observer
from environments.rocket.physics import Rocket
from graders.inside.code import Code, need
from graders.inside.locating import Functions, locate
from graders.inside.probes import Subject, hashable
from graders.inside.tables import Table, shown

_MOST_ACTIONS = 64
_TUTORIAL_TICKS = 120


def student_class(code: Code) -> Any:
    return need(code.module("q_learning_controller"), "QLearningController")


def on_the_ground(code: Code) -> tuple[Rocket, Any]:
    """A new controller. Where the two tasks have different numbers of actions, it is the one with more."""
    rocket, build = Rocket(), student_class(code)
    if "task" not in code.memory:
        code.memory["task"] = max(("hover", "angle"), key=lambda task: need(build(Rocket(), task), "NUM_ACTIONS"))
    return rocket, build(rocket, code.memory["task"])


def tutorial_patterns(code: Code, situations: list[tuple[int, list[float]]], ticks: int = _TUTORIAL_TICKS) -> list[int]:
    """The engines after a while, from each pattern, with the sensors x, y, vx, vy and angle held."""
    patterns = []
    for pattern, values in situations:
        rocket = Rocket()
        controller = need(code.module("tutorial_controller"), "TutorialController")(rocket)
        rocket.pattern = pattern
        for sensor, value in zip((rocket.x, rocket.y, rocket.vx, rocket.vy, rocket.angle), values, strict=True):
            sensor.value = value
        for time in range(ticks):
            controller.tick(time)
        patterns.append(rocket.pattern)
    return patterns


def action_count(code: Code) -> int:
    count = need(on_the_ground(code)[1], "NUM_ACTIONS")
    if not hasattr(count, "__index__") or not 1 <= count <= _MOST_ACTIONS:
        raise BadAnswer("NUM_ACTIONS", count, f"a whole number from 1 to {_MOST_ACTIONS}")
    return int(count)


def action_effects(code: Code, forgiving: bool, actions: list[int]) -> list[list[int]]:
    """For each action, the pattern that it leaves after each of the eight. `forgiving` ignores exceptions."""

    def effect(action: int, pattern: int) -> int:
        rocket, controller = on_the_ground(code)
        rocket.pattern = pattern
        try:
            need(controller, "perform_action")(action)
        except Exception:
            if not forgiving:
                raise
            return pattern
        return rocket.pattern

    return [[effect(action, pattern) for pattern in range(8)] for action in actions]


def patterns_reached(code: Code, actions: list[int]) -> list[int]:
    rocket, controller = on_the_ground(code)
    return [(controller.perform_action(action), rocket.pattern)[1] for action in actions]


class _Learner(Subject):
    """With `injecting`, the controller's alpha and GAMMA_DISCOUNT_FACTOR are those of each case."""

    def __init__(self, code: Code, *, injecting: bool = True) -> None:
        self._code, self._injecting, self._actions = code, injecting, max(2, action_count(code))
        if "location" not in code.memory:
            states: list[Any] = ["north", "south"]
            if not isinstance(self._new_table(), Mapping):
                states = sorted({_observer(code, "angle").state((angle, 0.0, 0.0)) for angle in (-3, -0.01, 0.01, 3)})
            functions = Functions(self._actions, self._new_table, self._learn, select=lambda q, state: None)
            code.memory["location"] = locate(functions, states)
        self.state, self.other = code.memory["location"].states
        self._renew()

    def _new_table(self) -> Any:
        self.controller = on_the_ground(self._code)[1]
        self.controller.NUM_ACTIONS = self._actions
        return need(self.controller, "q_table")

    def _learn(self, q: Any, state: Any, action: int, reward: float, next_state: Any) -> None:
        vars(self.controller).update(alpha=lambda *_, **__: 0.5)  # their own may be 0
        self.controller.update(state, action, reward, next_state)

    def _renew(self) -> None:
        self.table = Table(self._new_table(), self._actions, self._code.memory["location"].layout)

    def warm_up(self) -> None:
        for action in range(self._actions):
            need(self.controller, "update")(self.other, action, 1.0, self.state)
            self.controller.update(self.state, action, 1.0, self.other)
        self.table.q = self.controller.q_table

    def rewind(self) -> None:
        self._renew()
        self.warm_up()

    def update(self, action: int, reward: float, next_state: Any, terminated: bool, alpha: float, gamma: float) -> Any:
        if self._injecting:
            vars(self.controller).update(alpha=lambda *_, **__: alpha, GAMMA_DISCOUNT_FACTOR=gamma)
        return self.controller.update(self.state, action, reward, next_state)


def subject(code: Code) -> Subject:
    learner = _Learner(code)
    learner.warm_up()
    return learner


def step_sizes(code: Code, visits: int) -> dict[str, list[float]]:
    """The step sizes of one entry's visits, with the controller's own alpha, after different histories."""

    def after(history: Callable[[_Learner], object]) -> list[float]:
        learner = _Learner(code, injecting=False)
        learner.warm_up()
        history(learner)
        return learner.step_sizes(0, visits)

    def elsewhere(learner: _Learner) -> None:
        for _ in range(50):
            learner.controller.update(learner.other, 1, 1.0, learner.other)

    def waiting(learner: _Learner) -> None:
        vars(learner.controller).update(update=lambda *_: None, perform_action=int)
        functions: Any = getattr(
            code.module("state_and_reward"), "StateAndReward", learner
        )  # a fault in these is for other checks
        functions.get_state_angle = functions.get_state_hover = staticmethod(lambda *_: "now")
        functions.get_reward_angle = functions.get_reward_hover = staticmethod(lambda *_: 0.0)
        with suppress(Exception):
            for time in range(3000):
                learner.controller.tick(time)
        del learner.controller.update

    controller, declared = on_the_ground(code)[1], []
    with suppress(Exception):
        declared = [float(controller.alpha(n)) for n in range(3)]
    return {
        "nothing": after(lambda _: None),
        "other action": after(lambda learner: learner.step_sizes(1, 50)),
        "other state": after(elsewhere),
        "time": after(waiting),
        "declared": declared,
        "gamma": [as_number(getattr(controller, "GAMMA_DISCOUNT_FACTOR", 0.5), "GAMMA_DISCOUNT_FACTOR")],
    }


class _Statics:
    """Stands in for an Observer where the controller's tick cannot be followed."""

    def __init__(self, functions: Any, task: str) -> None:
        self._functions, self._task = functions, task

    def state(self, readings: Any) -> Any:
        return need(self._functions, f"get_state_{self._task}")(*readings)

    def reward(self, readings: Any) -> Any:
        return need(self._functions, f"get_reward_{self._task}")(*readings)

    def rewards_along(self, path: Any) -> list[Any]:
        return list(map(self.reward, path))


def _observer(code: Code, task: str) -> Observer | _Statics:
    """Students may bin inside the controller, so listen to that if it works."""
    if f"observer {task}" not in code.memory:
        observer: Observer | _Statics
        try:
            observer = Observer(student_class(code), task)
            observer.reward((0.0137, 0.0211, -0.0173))
        except Exception:
            observer = _Statics(need(code.module("state_and_reward"), "StateAndReward"), task)
        code.memory[f"observer {task}"] = observer
    return code.memory[f"observer {task}"]  # type: ignore[no-any-return]


def state_function(code: Code, name: str) -> Callable[[Any], tuple[Any, Any]]:
    observer = _observer(code, name.removeprefix("get_state_"))
    return lambda readings: (hashable(observer.state(readings), name),) * 2


def state_texts(code: Code, task: str, points: list[list[float]]) -> list[str]:
    return [shown(_observer(code, task).state(point)) for point in points]


def rewards(code: Code, task: str, forgiving: bool, points: list[list[float]]) -> list[float]:
    """If `forgiving`, NaN stands for an exception."""
    observer, found = _observer(code, task), []
    for point in points:
        try:
            found.append(as_number(observer.reward(point), f"get_reward_{task}"))
        except Exception:
            if not forgiving:
                raise
            found.append(math.nan)
    return found


def rewards_in_motion(code: Code, task: str, path: list[list[float]]) -> int:
    """How many different rewards a moving rocket gets."""
    return len(set(_observer(code, task).rewards_along(path)))
