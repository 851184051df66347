"""Runs a pole submission inside the sandbox."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from environments import binning  # noqa: F401  (what the starter imports is loaded once, before the fork)
from environments.episodes import as_action, as_number
from environments.pole import script  # noqa: F401
from environments.pole.agent import Agent, designs, new_tables, whole_number
from environments.pole.physics import POLE
from graders.labs.pole import scripted, tables, twin_probes  # noqa: F401
from graders.labs.pole.learner import PoleLearner  # noqa: F401
from graders.sandbox.guest.code import Code, need
from graders.sandbox.guest.tabular import stand_ins
from graders.sandbox.guest.tabular.locating import quietly
from graders.sandbox.guest.tabular.probes import Subject

_NAMES = ("GAMMA", "state_number", "state_count", "update", "select", "choose_action", "greedy_chance", "train_game")
_EARLIER_VISITS = 3  # before each case, so that alpha is far from ½, where it equals 1 − alpha


def _module(code: Code) -> Any:
    module = code.module("pole_learner")
    vars(module).setdefault("new_tables", new_tables)
    code.substitute(module)
    return module


def _graded_design(module: Any) -> Any:
    return next(iter(designs(module).values()))


class _Learner(Subject):
    """The update works out its own alpha, so each case starts from the same visit counts."""

    def __init__(self, code: Code) -> None:
        self._module = _module(code)
        self._tables = tables.Tables(code, self._module, 8)
        self.table = self._tables.located([2, 5, 3])
        self.state, self.other = 2, 5
        if "select" in code.substituted:
            self._module.select = stand_ins.select_in(self.table, self._tables.functions.select)

    def warm_up(self) -> None:
        for _ in range(_EARLIER_VISITS):
            super().warm_up()

    def rewind(self) -> None:
        self._tables.visits = self._module.new_tables(8)[1]
        self.warm_up()

    def update(self, action: int, reward: float, next_state: Any, terminated: bool, alpha: float, gamma: float) -> Any:
        update = need(self._module, "update")
        return update(self.table.q, self._tables.visits, self.state, action, reward, next_state, terminated, gamma)

    def select(self) -> Any:
        return need(self._module, "select")(self.table.q, self.state)

    def own_select(self) -> Any:
        return quietly(self._tables.functions.select, self.table.q, self.state)

    def choose(self, epsilon: float) -> int:
        choice = need(self._module, "choose_action")(self.table.q, self.state, round(1 - epsilon, 6))
        return as_action(choice, POLE.actions, "choose_action")


def subject(code: Code) -> Subject:
    return _Learner(code)


def step_sizes(code: Code, visits: int) -> list[list[float]]:
    """An entry's first step sizes: in new tables, after visits to another state, and after another action's."""

    def after(state: int, action: int, count: int) -> list[float]:
        learner = _Learner(code)
        if learner.table.flaw(2, 5):
            learner.table.repair(2, 3, 5)
        learner.state = state
        learner.step_sizes(action, count)
        learner.state = 2
        return learner.step_sizes(0, visits)

    return [after(2, 0, 0), after(3, 0, 50), after(2, 1, 50)]


def visits_flaw(code: Code) -> str:
    return tables.Tables(code, _module(code), 8).visits_flaw()


def declared_constants(code: Code) -> tuple[list[float], float]:
    with suppress(Exception):
        return [math.nan], float(_module(code).GAMMA)
    return [math.nan], math.nan


def state_function(code: Code, _: str) -> Callable[[Any], tuple[Any, Any]]:
    module = _module(code)
    number, design = need(module, "state_number"), _graded_design(module)
    return lambda observation: (whole_number(number(observation, design), "state_number"),) * 2


def own_numbers(code: Code, points: list[list[float]]) -> list[int]:
    state_of = state_function(code, "")
    return [state_of(tuple(point))[0] for point in points]


def declared_count(code: Code) -> int:
    module = _module(code)
    return whole_number(need(module, "state_count")(_graded_design(module)), "state_count")


def scripted_games(code: Code, games: list[tuple[int, float]]) -> list[dict[str, Any]]:
    return scripted.Stage(code, _module(code)).training_games(games)


def scripted_evaluation(code: Code, failures: list[int]) -> dict[str, Any]:
    return scripted.Stage(code, _module(code)).evaluation(failures)


def scripted_experiment(code: Code, games: int, every: int) -> dict[str, Any]:
    return scripted.Stage(code, _module(code)).experiment(games, every)


def _make_way_for_the_textbook(code: Code, module: Any) -> None:
    """See that the tables and the schedule, which were written for the student's functions, suit the stand-ins."""
    if "suits" not in code.memory:
        code.memory["suits"] = False
        with suppress(Exception):  # whatever is wrong with the tables has been paid for
            learner = _Learner(code)
            code.memory["suits"] = tables.Tables(code, module, 8).suit_the_textbook()
            if "choose_action" in code.substituted:
                choose = stand_ins.own(code, module, "choose_action")
                if stand_ins.is_greedy_at(0.0, learner, choose) and not stand_ins.is_greedy_at(1.0, learner, choose):
                    module.greedy_chance = _rising(module.greedy_chance)
    code.substitute(module, also=stand_ins.built_on(code.substituted))
    if not code.memory["suits"]:
        module.new_tables = new_tables
        code.substitute(module, also=("update", "select", "choose_action"))


def _rising(schedule: Callable[[int, int], float]) -> Callable[[int, int], float]:
    """A student who took p for the chance of a random action may have written a falling schedule to match."""
    if schedule(999, 1000) < schedule(0, 1000):
        return lambda game, games: 1 - schedule(game, games)
    return schedule


def new_agent(code: Code, design: int) -> Agent:
    module = _module(code)
    for name in _NAMES:
        need(module, name)
    as_number(module.GAMMA, "GAMMA", finite=True)
    if code.substituted:
        _make_way_for_the_textbook(code, module)
    return Agent(module, design)
