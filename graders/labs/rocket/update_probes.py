"""Sets up a controller's tables and calls its update and select_action, inside the sandbox."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from typing import Any, NamedTuple

from environments.episodes import as_action, as_number
from graders.author.probes import Code, Functions, Location, QTable, Subject, TableProbes, locate, need, once, quietly

from .design_probes import observer_of
from .probes import action_count, larger_task, new_controller
from .stand_ins import student_class

_SOME_READINGS = [(0.01, 0.01, 0.01), (-0.01, -0.01, -0.01), (0.7, 0.01, 1.5), (-0.7, 0.01, -1.5), (2.5, 0.01, 0.01)]


class Histories(NamedTuple):
    """The step sizes of an entry's first visits, with the controller's own alpha, after each history."""

    after_nothing: list[float]
    after_other_action: list[float]
    after_other_state: list[float]
    after_same_action: list[float]  # in another state
    after_waiting: list[float]
    declared: list[float]  # alpha(n) for n = 1, 2, 3 and 1,000
    gamma: float


class ManyVisits(NamedTuple):
    step_sizes: list[float]
    asked: list[float]  # the numbers that alpha was called with


def _states_for_the_table(code: Code) -> list[Any]:
    """The student's own, since the table may be built for them. Made-up ones serve until those are written."""

    def own_states(task: str) -> list[Any]:
        observer = observer_of(code, task)
        return list(dict.fromkeys(observer.state(readings) for readings in _SOME_READINGS))

    for task in (larger_task(code), "angle"):
        states: list[Any] = quietly(own_states, task) or []
        if len(states) > 1:
            return states
    return ["north", "south"]


@once
def _table_of_the_class(code: Code, name: str) -> Any:
    """As the class body made it. No controller is given this one, so it stays empty."""
    return getattr(student_class(code), name)


@once
def table_width(code: Code) -> int:
    """How many actions the probes' tables have."""
    return max(2, action_count(code, larger_task(code)))


def _empty_controller(code: Code) -> Any:
    _, controller = new_controller(code, larger_task(code))
    vars(controller).update(NUM_ACTIONS=table_width(code))
    # A table in the class body serves one controller as well as any. Here there are many.
    for name in {"q_table", "n_table"} - vars(controller).keys():
        table = getattr(type(controller), name, None)
        if table is not None and not isinstance(table, property):
            setattr(type(controller), name, deepcopy(_table_of_the_class(code, name)))
    return controller


def _meet(controller: Any, *states: Any) -> None:
    """In a flight, an action is chosen in a state before it is updated. That may be what creates its entries."""
    with suppress(Exception):
        for state in states:
            controller.select_action(state)


@once
def _location(code: Code) -> Location:
    """Two states that fit the student's table, and how it is laid out."""
    controller: Any = None

    def new_table() -> Any:
        nonlocal controller
        controller = _empty_controller(code)
        return need(controller, "q_table")

    def learn(q: Any, state: Any, action: int, reward: float, next_state: Any) -> None:
        vars(controller).update(alpha=lambda *_, **__: 0.5)  # their own may be 0
        _meet(controller, state, next_state)
        controller.update(state, action, reward, next_state)

    functions = Functions(table_width(code), new_table, learn, select=lambda q, state: None)
    return locate(functions, _states_for_the_table(code))


class _Learner(Subject):
    """With `injecting`, the controller's alpha and GAMMA_DISCOUNT_FACTOR are those of each case."""

    def __init__(self, code: Code, *, injecting: bool = True) -> None:
        self._code = code
        self._injecting = injecting
        self._actions = table_width(code)
        self.state, self.other = _location(code).states
        self._renew()

    def _renew(self) -> None:
        self.controller = _empty_controller(self._code)
        self.table = QTable(need(self.controller, "q_table"), self._actions, _location(self._code).layout)

    def warm_up(self) -> None:
        # The first step, as in a flight: its next state has not been met.
        _meet(self.controller, self.other)
        need(self.controller, "update")(self.other, 0, 1.0, self.state)
        _meet(self.controller, self.state)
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
    learner = _warmed_up(code)
    learner.fill([2.0 if action == best else 1.0 for action in range(learner.table.actions)], [0.0])
    return sorted({learner.choose(chance) for _ in range(draws)})


class Table(TableProbes):
    def subject(self) -> Subject:
        return _warmed_up(self.code)


def _warmed_up(code: Code) -> Subject:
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


def step_sizes(code: Code, visits: int) -> Histories:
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

    controller = new_controller(code, larger_task(code))[1]
    declared = []
    with suppress(Exception):
        declared = [float(controller.alpha(n)) for n in (1, 2, 3, 1000)]
    return Histories(
        after_nothing=after(lambda _: None),
        after_other_action=after(lambda learner: learner.step_sizes(1, 50)),
        after_other_state=after(lambda learner: elsewhere(learner, 1)),
        after_same_action=after(lambda learner: elsewhere(learner, 0)),
        after_waiting=after(waiting),
        declared=declared,
        gamma=as_number(getattr(controller, "GAMMA_DISCOUNT_FACTOR", 0.5), "GAMMA_DISCOUNT_FACTOR"),
    )


def many_visits(code: Code, visits: int) -> ManyVisits:
    learner = _Learner(code, injecting=False)
    learner.warm_up()
    alpha = getattr(learner.controller, "alpha", None)
    asked: list[float] = []

    def overheard(*arguments: Any, **keywords: Any) -> Any:
        asked.extend(float(value) for value in (*arguments, *keywords.values()) if isinstance(value, int | float))
        return alpha(*arguments, **keywords)  # type: ignore[misc]

    if callable(alpha):
        vars(learner.controller).update(alpha=overheard)
    return ManyVisits(learner.step_sizes(0, visits), asked)
