"""What the pole's checks call inside the sandbox."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from environments import binning  # noqa: F401  (what the starter imports is loaded once, before the fork)
from environments.episodes import as_action, as_number
from environments.pole import script  # noqa: F401
from environments.pole.agent import Agent, designs, new_tables, whole_number
from environments.pole.physics import POLE
from graders.author.probes import Code, Location, PerItem, Subject, TableProbes, need, quietly

from .scripted import Account, Calls, Stage
from .tables import Tables

_NAMES = ("GAMMA", "state_number", "state_count", "update", "select", "choose_action", "greedy_chance", "train_game")
_STATES = 8  # in the tables on which the rules are tried
_EARLIER_VISITS = 3  # before each case, so that alpha is far from ½, where it equals 1 − alpha


class PoleProbes(TableProbes):
    def __init__(self, code: Code) -> None:
        super().__init__(code)
        self._locations: dict[tuple[int, ...], Location] = {}
        self._tables_suit: bool | None = None  # the textbook's functions

    def subject(self) -> "_PoleSubject":
        module = self._module()
        return _PoleSubject(self.code, module, self._tables(module, _STATES))

    def state_function(self, name: str) -> Callable[[Any], tuple[Any, Any]]:
        module = self._module()
        number = need(module, "state_number")
        design = _graded_design(module)

        def state_and_cell(observation: Any) -> tuple[int, int]:
            state = whole_number(number(observation, design), "state_number")
            return state, state

        return state_and_cell

    def declared_constants(self) -> tuple[list[float], float]:
        with suppress(Exception):
            return [math.nan], float(self._module().GAMMA)
        return super().declared_constants()

    def own_numbers(self, points: Sequence[tuple[float, ...]]) -> PerItem[int]:
        state_of = self.state_function("")
        return [state_of(point)[0] for point in points]

    def declared_count(self) -> int:
        module = self._module()
        return whole_number(need(module, "state_count")(_graded_design(module)), "state_count")

    def visits_flaw(self) -> str:
        return self._tables(self._module(), _STATES).visits_flaw()

    def step_sizes(self, visits: int) -> tuple[list[float], list[float], list[float]]:
        """An entry's first step sizes: in new tables, after visits to another state, and after another action's."""

        def after(*, state: int, action: int, count: int) -> list[float]:
            subject = self.subject()
            if subject.table.flaw(2, 5):
                subject.table.repair(2, 3, 5)
            subject.forget_visits(2, 3, 5)
            subject.state = state
            subject.step_sizes(action, count)
            subject.state = 2
            return subject.step_sizes(0, visits)

        return after(state=2, action=0, count=0), after(state=3, action=0, count=50), after(state=2, action=1, count=50)

    def scripted_games(self, games: list[tuple[int, float]]) -> PerItem[Account]:
        return self._stage().training_games(games)

    def scripted_evaluation(self, failures: list[int]) -> Account:
        return self._stage().evaluation(failures)

    def scripted_experiment(self, games: int, every: int) -> Calls:
        return self._stage().experiment(games, every)

    def new_agent(self, design: int) -> Agent:
        module = self._module()
        for name in _NAMES:
            need(module, name)
        as_number(module.GAMMA, "GAMMA", finite=True)
        if self.code.substituted:
            if self._tables_suit is None:
                self._make_way_for_the_textbook(module)
            self.substitute_for_training(module, every_rule=not self._tables_suit)
            if not self._tables_suit:
                module.new_tables = new_tables
        return Agent(module, design)

    def _make_way_for_the_textbook(self, module: Any) -> None:
        """The tables and the schedule were written for the student's functions, and must suit the stand-ins."""
        self._tables_suit = False
        with suppress(Exception):  # whatever is wrong with the tables has been paid for
            subject = self.subject()
            self._tables_suit = self._tables(module, _STATES).suit_the_textbook()
            if "choose_action" in self.code.substituted:
                choose = self.own_function(module, "choose_action")
                if subject.is_greedy_at(0.0, choose) and not subject.is_greedy_at(1.0, choose):
                    module.greedy_chance = _rising(module.greedy_chance)

    def _module(self) -> Any:
        module = self.code.module("pole_learner")
        vars(module).setdefault("new_tables", new_tables)
        self.code.substitute(module)
        return module

    def _tables(self, module: Any, size: int) -> Tables:
        return Tables(self, module, size, self._locations)

    def _stage(self) -> Stage:
        module = self._module()
        return Stage(self, module, lambda size: self._tables(module, size))


class _PoleSubject(Subject):
    """The update works out its own alpha, so each case starts from the same visit counts."""

    def __init__(self, code: Code, module: Any, tables: Tables) -> None:
        self._module = module
        self._tables = tables
        self.table = tables.located([2, 5, 3])
        self.state, self.other = 2, 5
        if "select" in code.substituted:
            module.select = self.right_select(tables.functions.select)

    def forget_visits(self, *states: int) -> None:
        """Where only `update` makes a row, making these counts as a visit. So they are made first."""
        for state in states:
            self.table.write(state, [0.0] * POLE.actions)
        self._tables.visits = self._module.new_tables(_STATES)[1]

    def warm_up(self) -> None:
        for _ in range(_EARLIER_VISITS):
            super().warm_up()

    def rewind(self) -> None:
        self._tables.visits = self._module.new_tables(_STATES)[1]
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


def _graded_design(module: Any) -> Any:
    return next(iter(designs(module).values()))


def _rising(schedule: Callable[[int, int], float]) -> Callable[[int, int], float]:
    """A student who took p for the chance of a random action may have written a falling schedule to match."""
    if schedule(999, 1000) < schedule(0, 1000):
        return lambda game, games: 1 - schedule(game, games)
    return schedule
