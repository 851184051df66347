"""Probes for labs whose starter is a module with `new_table`, `select`, `choose_action` and `update`."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from types import SimpleNamespace
from typing import Any

import numpy as np

from environments.episodes import as_action, as_number
from graders.sandbox.guest.code import Code, need
from graders.sandbox.guest.tabular.locating import Functions, Location, locate, quietly
from graders.sandbox.guest.tabular.subject import Subject
from graders.sandbox.guest.tabular.table_probes import TableProbes
from graders.sandbox.guest.tabular.tables import QTable, hashable

_NAMES = ("GAMMA", "new_table", "select", "choose_action", "update", "learning_rate", "exploration_rate")
_LATE_EPISODE = 1000
_MOSTLY_GREEDY = 0.75  # a constant above this is no sensible chance of a random action


class ModuleProbes(TableProbes, ABC):
    actions: int
    state_name: str  # of the student's state function
    situations: Sequence[Any]  # a few that should have different states. The rules are tried on two of those
    sarsa = False
    late = _LATE_EPISODE  # what the student's schedules are given late in training

    def __init__(self, code: Code) -> None:
        super().__init__(code)
        self._location: Location | None = None
        self._table_for_states: QTable | None = None

    @abstractmethod
    def load(self) -> Any:
        """The student's module."""

    def state(self, function: Callable[..., Any], situation: Any, world: str) -> Any:
        """Call the student's state function. `world` is what the check passed, or "" for one of `situations`."""
        return function(situation)

    def module(self) -> Any:
        """The student's module, with the textbook's functions for those that have failed their checks."""
        module = self.load()
        self.code.substitute(module)
        return module

    def subject(self) -> "_ModuleSubject":
        return _ModuleSubject(self, self.module())

    def location(self, module: Any, functions: Functions) -> Location:
        """Where the table keeps its values. That is found out once."""
        if self._location is None:
            self._location = locate(functions, [] if self.is_avoided("state") else self._own_states(module))
        return self._location

    def _own_states(self, module: Any) -> list[Any]:
        states: dict[Any, None] = {}
        for situation in self.situations:
            with suppress(Exception):
                state = self.state(getattr(module, self.state_name), situation, "")
                if state == state:  # NaN would never be found again
                    states[state] = None
        return list(states)

    def state_function(self, name: str) -> Callable[[Any], tuple[Any, Any]]:
        module = self.module()
        function = need(module, self.state_name)
        table = self.table_for_states(module)

        def state_and_cell(situation: Any) -> tuple[Any, Any]:
            state = hashable(self.state(function, situation, name), self.state_name)
            return state, table.cell(state)

        return state_and_cell

    def table_for_states(self, module: Any) -> QTable:
        """A table to ask for each state's cell. Only a list or an array can lack one, or give two states the same."""
        if self._table_for_states is None:
            table = QTable(module.new_table(), self.actions)
            if isinstance(table.q, list | np.ndarray):
                with suppress(Exception):  # a table that is of no use is for the other checks to report
                    table.layout = self.subject().table.layout
            self._table_for_states = table
        return self._table_for_states

    def starts_at_zero(self) -> bool:
        """Whether the values of a state that is never updated are 0."""
        subject = self.subject()
        return not any(subject.functions.start_values(subject.location))

    def declared_constants(self) -> tuple[list[float], float]:
        module = self.module()
        alphas, gamma = super().declared_constants()
        with suppress(Exception):
            gamma = float(module.GAMMA)
        with suppress(Exception):
            alphas = [float(module.learning_rate(moment)) for moment in (0, self.late)]
        return alphas, gamma

    def new_agent(self, *own_names: str) -> SimpleNamespace:
        """The module's usual functions and these others, with a new table `q`, ready for `episodes.learn`."""
        module = self.module()
        if self.code.substituted:
            start = self._start_of_a_plain_table
            self.substitute_for_training(module, every_rule=start is not None)
            if start is not None:
                module.new_table = lambda: defaultdict(lambda: [start] * self.actions)
        agent = SimpleNamespace(actions=self.actions, **{name: need(module, name) for name in (*own_names, *_NAMES)})
        agent.q = agent.new_table()
        as_number(agent.GAMMA, "GAMMA", finite=True)
        return agent

    @cached_property
    def _start_of_a_plain_table(self) -> float | None:
        """The table and the schedule were written for the student's functions, and must suit the textbook's.

        This mends the schedule. It gives None if the table suits, and else how optimistic a new one should start.
        """
        suits = False
        values = [0.0]
        with suppress(Exception):  # whatever is wrong with the table has been paid for
            subject = self.subject()
            values = subject.functions.start_values(subject.location)
            suits = subject.functions.suit_the_textbook(subject.location)
            if "choose_action" in self.code.substituted:
                module = self.load()
                choose = self.own_function(module, "choose_action")
                module.exploration_rate = _as_epsilon(module.exploration_rate, subject, choose)
        return None if suits else sum(values) / len(values)


class _ModuleSubject(Subject):
    def __init__(self, probes: ModuleProbes, module: Any) -> None:
        self._probes = probes
        self._module = module
        select = probes.own_function(module, "select")
        choose = probes.own_function(module, "choose_action")
        update = probes.own_function(module, "update")
        self.functions = Functions(
            probes.actions,
            module.new_table,
            update=lambda q, s, a, reward, s2: update(q, s, a, reward, *self._ahead(s2), False, 0.5, 0.5),
            select=select,
            choose=lambda q, state: choose(q, state, 0.0),
        )
        self.location = probes.location(module, self.functions)
        self.state, self.other = self.location.states
        self.table = self.functions.table(*self.location)
        if "select" in probes.code.substituted:
            module.select = self.right_select(select)

    def _ahead(self, next_state: Any) -> tuple[Any, ...]:
        return (next_state, self.next_action) if self._probes.sarsa else (next_state,)

    def meet(self) -> None:
        choose = self._probes.own_function(self._module, "choose_action")
        # A random choice need not look at the table. If the choice is itself wrong, the update gets the benefit.
        epsilons = (1.0, 0.0) if "choose_action" in self._probes.code.substituted else (1.0,)
        for state in (self.state, self.other) if self._probes.sarsa else (self.state,):
            for epsilon in epsilons:
                quietly(choose, self.table.q, state, epsilon)

    def update(self, action: int, reward: float, next_state: Any, terminated: bool, alpha: float, gamma: float) -> Any:
        return need(self._module, "update")(
            self.table.q, self.state, action, reward, *self._ahead(next_state), terminated, alpha, gamma
        )

    def select(self) -> Any:
        return need(self._module, "select")(self.table.q, self.state)

    def own_select(self) -> Any:
        return quietly(self.functions.select, self.table.q, self.state)

    def choose(self, epsilon: float) -> int:
        choice = need(self._module, "choose_action")(self.table.q, self.state, epsilon)
        return as_action(choice, self.table.actions, "choose_action")


def _as_epsilon(schedule: Callable[[Any], Any], subject: Subject, choose: Callable[..., Any]) -> Callable[[Any], Any]:
    """The student may have written the schedule, like their choice, in per cent or for the chance of being greedy."""
    first = schedule(0)
    later = schedule(1)
    if later == first:
        later = schedule(_LATE_EPISODE)
    greedy_at_zero = subject.is_greedy_at(0.0, choose)
    if greedy_at_zero and first > 2:
        return lambda moment: schedule(moment) / 100
    is_inverted = not greedy_at_zero and subject.is_greedy_at(1.0, choose)
    if is_inverted and (later > first or _MOSTLY_GREEDY < first == later < 1):
        return lambda moment: 1 - schedule(moment)
    return schedule
