"""What the rocket's rule checks call inside the sandbox."""

import math
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from typing import Any

from environments.episodes import BadAnswer, as_action, as_number
from environments.rocket.observer import Observer
from environments.rocket.physics import Rocket
from graders.labs.rocket.stand_ins import student_class
from graders.labs.rocket.wiring import decisions, mend_wiring, readings_out_of_order  # noqa: F401  (checks call these)
from graders.sandbox.guest.code import Code, need
from graders.sandbox.guest.tabular.locating import Functions, locate, quietly
from graders.sandbox.guest.tabular.probes import Subject, hashable
from graders.sandbox.guest.tabular.tables import QTable, shown

_MOST_ACTIONS = 64
_SOME_READINGS = [(0.01, 0.01, 0.01), (-0.01, -0.01, -0.01), (0.7, 0.01, 1.5), (-0.7, 0.01, -1.5), (2.5, 0.01, 0.01)]


def on_the_ground(code: Code, task: str = "") -> tuple[Rocket, Any]:
    """A new controller. Without a `task`, it is for the one that has more actions."""
    rocket = Rocket()
    return rocket, student_class(code)(rocket, task or larger_task(code))


def larger_task(code: Code) -> str:
    if "task" not in code.memory:
        code.memory["task"] = max(("hover", "angle"), key=lambda task: action_count(code, task))
    return str(code.memory["task"])


def tutorial_patterns(code: Code, situations: list[tuple[int, list[float]]], ticks: int, history: str) -> list[int]:
    """The engines after a while, from each pattern, with these readings of x, y, vx, vy and angle.

    They are "held" from the first tick, come "after rest", or are there "from the start", for __init__ too.
    """
    patterns = []
    for pattern, values in situations:
        rocket = Rocket()
        if history == "from the start":
            _hold(rocket, values)
        controller = need(code.module("tutorial_controller"), "TutorialController")(rocket)
        rocket.pattern = pattern
        for time in range(ticks):
            if history != "after rest" or time > 2:
                _hold(rocket, values)
            controller.tick(time)
        patterns.append(rocket.pattern)
    return patterns


def _hold(rocket: Rocket, values: list[float]) -> None:
    rocket.x.value, rocket.y.value, rocket.vx.value, rocket.vy.value, rocket.angle.value = values


def action_count(code: Code, task: str = "") -> int:
    count = need(on_the_ground(code, task)[1], "NUM_ACTIONS")
    if not hasattr(count, "__index__") or not 1 <= count <= _MOST_ACTIONS:
        raise BadAnswer("NUM_ACTIONS", count, f"a whole number from 1 to {_MOST_ACTIONS}")
    return int(count)


def action_effects(code: Code, task: str, forgiving: bool, actions: list[int]) -> list[list[int]]:
    """For each action, the pattern that it leaves after each of the eight. `forgiving` ignores exceptions."""

    def effect(action: int, pattern: int) -> int:
        rocket, controller = on_the_ground(code, task)
        rocket.pattern = pattern
        try:
            need(controller, "perform_action")(action)
        except Exception:
            if not forgiving:
                raise
            return pattern
        return rocket.pattern

    return [[effect(action, pattern) for pattern in range(8)] for action in actions]


def patterns_reached(code: Code, task: str, actions: list[int]) -> list[int]:
    rocket, controller = on_the_ground(code, task)
    patterns = []
    for action in actions:
        controller.perform_action(action)
        patterns.append(rocket.pattern)
    return patterns


def _states_for_the_table(code: Code) -> list[Any]:
    """The student's own, since the table may be built for them. Made-up ones serve until those are written."""

    def own_states(task: str) -> list[Any]:
        observer = _observer(code, task)
        return list(dict.fromkeys(observer.state(readings) for readings in _SOME_READINGS))

    for task in (larger_task(code), "angle"):
        states: list[Any] = quietly(own_states, task) or []
        if len(states) > 1:
            return states
    return ["north", "south"]


class _Learner(Subject):
    """With `injecting`, the controller's alpha and GAMMA_DISCOUNT_FACTOR are those of each case."""

    def __init__(self, code: Code, *, injecting: bool = True) -> None:
        self._code = code
        self._injecting = injecting
        self._actions = max(2, action_count(code))
        if "location" not in code.memory:
            functions = Functions(self._actions, self._new_table, self._learn, select=lambda q, state: None)
            code.memory["location"] = locate(functions, _states_for_the_table(code))
        self.state, self.other = code.memory["location"].states
        self._renew()

    def _new_table(self) -> Any:
        self.controller = on_the_ground(self._code)[1]
        vars(self.controller).update(NUM_ACTIONS=self._actions)
        # A table in the class body serves one controller as well as any. Here there are many.
        for name in {"q_table", "n_table"} - vars(self.controller).keys():
            table = getattr(type(self.controller), name, None)
            if table is not None and not isinstance(table, property):
                empty = self._code.memory.setdefault(f"empty {name}", table)
                setattr(type(self.controller), name, deepcopy(empty))
        return need(self.controller, "q_table")

    def _learn(self, q: Any, state: Any, action: int, reward: float, next_state: Any) -> None:
        vars(self.controller).update(alpha=lambda *_, **__: 0.5)  # their own may be 0
        self._meet(state, next_state)
        self.controller.update(state, action, reward, next_state)

    def _meet(self, *states: Any) -> None:
        """In a flight, an action is chosen in a state before it is updated. That may be what creates its entries."""
        with suppress(Exception):
            for state in states:
                self.controller.select_action(state)

    def _renew(self) -> None:
        self.table = QTable(self._new_table(), self._actions, self._code.memory["location"].layout)

    def warm_up(self) -> None:
        # The first step, as in a flight: its next state has not been met.
        self._meet(self.other)
        need(self.controller, "update")(self.other, 0, 1.0, self.state)
        self._meet(self.state)
        for action in range(self._actions):
            if action:
                self.controller.update(self.other, action, 1.0, self.state)
            self.controller.update(self.state, action, 1.0, self.other)
        self.table.q = self.controller.q_table

    def rewind(self) -> None:
        self._renew()
        self.warm_up()

    def update(self, action: int, reward: float, next_state: Any, terminated: bool, alpha: float, gamma: float) -> Any:
        if self._injecting:
            vars(self.controller).update(alpha=lambda *_, **__: alpha, GAMMA_DISCOUNT_FACTOR=gamma)
        return self.controller.update(self.state, action, reward, next_state)

    def select(self) -> Any:
        vars(self.controller).update(explore=False, explore_chance=0.0)  # as in a test flight
        return self.controller.select_action(self.state)

    def choose(self, epsilon: float) -> int:
        vars(self.controller).update(explore=True, explore_chance=epsilon)
        return as_action(self.controller.select_action(self.state), self._actions, "select_action")


def picks(code: Code, best: int, chance: float, draws: int) -> list[int]:
    """The different actions that select_action gives at this explore_chance."""
    learner = subject(code)
    learner.fill([2.0 if action == best else 1.0 for action in range(learner.table.actions)], [0.0])
    return sorted({learner.choose(chance) for _ in range(draws)})


def subject(code: Code) -> Subject:
    learner = _Learner(code)
    learner.warm_up()
    return learner


def fails_at_first_visit(code: Code) -> bool:
    learner = _Learner(code, injecting=False)
    try:
        learner.warm_up()
    except Exception:
        return True
    return False


def step_sizes(code: Code, visits: int) -> dict[str, list[float]]:
    """The step sizes of one entry's visits, with the controller's own alpha, after different histories."""

    def after(history: Callable[[_Learner], object]) -> list[float]:
        learner = _Learner(code, injecting=False)
        learner.warm_up()
        history(learner)
        return learner.step_sizes(0, visits)

    def elsewhere(learner: _Learner, action: int) -> None:
        for _ in range(50):
            learner.controller.update(learner.other, action, 1.0, learner.other)

    def waiting(learner: _Learner) -> None:
        """Time passes, and nothing is learnt."""
        vars(learner.controller).update(update=lambda *_, **__: None, perform_action=int)
        with suppress(Exception):  # a fault in the states or rewards is for other checks
            functions = code.module("state_and_reward").StateAndReward
            functions.get_state_angle = functions.get_state_hover = staticmethod(lambda *_: learner.other)
            functions.get_reward_angle = functions.get_reward_hover = staticmethod(lambda *_: 0.0)
        with suppress(Exception):
            for time in range(3000):
                learner.controller.tick(time)
        del learner.controller.update

    controller = on_the_ground(code)[1]
    declared = []
    with suppress(Exception):
        declared = [float(controller.alpha(n)) for n in (1, 2, 3, 1000)]
    return {
        "nothing": after(lambda _: None),
        "other action": after(lambda learner: learner.step_sizes(1, 50)),
        "other state": after(lambda learner: elsewhere(learner, 1)),
        "same action": after(lambda learner: elsewhere(learner, 0)),
        "time": after(waiting),
        "declared": declared,
        "gamma": [as_number(getattr(controller, "GAMMA_DISCOUNT_FACTOR", 0.5), "GAMMA_DISCOUNT_FACTOR")],
    }


def many_visits(code: Code, visits: int) -> tuple[list[float], list[float]]:
    """The step size of each visit to one entry, and the numbers that alpha was called with."""
    learner = _Learner(code, injecting=False)
    learner.warm_up()
    alpha = getattr(learner.controller, "alpha", None)
    asked: list[float] = []

    def overheard(*arguments: Any, **keywords: Any) -> Any:
        asked.extend(float(value) for value in (*arguments, *keywords.values()) if isinstance(value, int | float))
        return alpha(*arguments, **keywords)  # type: ignore[misc]

    if callable(alpha):
        vars(learner.controller).update(alpha=overheard)
    return learner.step_sizes(0, visits), asked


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
