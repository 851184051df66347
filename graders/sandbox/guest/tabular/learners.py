"""What harnesses share whose starters are a module with `new_table`, `select`, `choose_action` and `update`."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

import numpy as np

from environments.episodes import as_action, as_number
from graders.sandbox.guest.code import Code, need
from graders.sandbox.guest.tabular import stand_ins
from graders.sandbox.guest.tabular.locating import Functions, locate, quietly
from graders.sandbox.guest.tabular.probes import Subject, hashable
from graders.sandbox.guest.tabular.tables import QTable, values_in

_RULES = ("select", "choose_action", "update")
_NAMES = ("GAMMA", "new_table", *_RULES, "learning_rate", "exploration_rate")


class ModuleLearner(Subject):
    """It uses two of the states that `state_of` gives these `situations`, or else states of its own."""

    def __init__(
        self,
        code: Code,
        module: Any,
        actions: int,
        state_of: Callable[[Any], Any],
        situations: Iterable[Any],
        *,
        sarsa: bool = False,
    ) -> None:
        self._code = code
        self._module = module
        self._sarsa = sarsa
        select, choose, update = (stand_ins.own(code, module, name) for name in _RULES)
        self.functions = Functions(
            actions,
            module.new_table,
            update=lambda q, s, a, reward, s2: update(q, s, a, reward, *self._ahead(s2), False, 0.5, 0.5),
            select=select,
            choose=lambda q, state: choose(q, state, 0.0),
        )
        if "location" not in code.memory:
            states = [] if "state" in code.avoid else _own_states(state_of, situations)
            code.memory["location"] = locate(self.functions, states)
        self.state, self.other = code.memory["location"].states
        self.table = self.functions.table(*code.memory["location"])
        if "select" in code.substituted:
            module.select = stand_ins.select_in(self.table, select)

    def _ahead(self, next_state: Any) -> tuple[Any, ...]:
        return (next_state, self.next_action) if self._sarsa else (next_state,)

    def meet(self) -> None:
        choose = stand_ins.own(self._code, self._module, "choose_action")
        # A random choice need not look at the table. If the choice is itself wrong, the update gets the benefit.
        epsilons = (1.0, 0.0) if "choose_action" in self._code.substituted else (1.0,)
        for state in (self.state, self.other) if self._sarsa else (self.state,):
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


def _own_states(state_of: Callable[[Any], Any], situations: Iterable[Any]) -> list[Any]:
    states: dict[Any, None] = {}
    for situation in situations:
        with suppress(Exception):
            state = state_of(situation)
            if state == state:  # NaN would never be found again
                states[state] = None
    return list(states)


def table_for_states(code: Code, module: Any, actions: int) -> QTable:
    """A table to ask for each state's cell. Only a list or an array can lack one, or give two states the same."""
    if "table" not in code.memory:
        table = QTable(module.new_table(), actions)
        if isinstance(table.q, list | np.ndarray):
            with suppress(Exception):  # a table that is of no use is for the other checks to report
                table.layout = code.harness.subject(code).table.layout
        code.memory["table"] = table
    return code.memory["table"]  # type: ignore[no-any-return]


def with_cell(table: QTable, state_of: Callable[[Any], Any], function: str) -> Callable[[Any], Any]:
    """A harness's `state_function`, for states that all have to fit the student's table."""
    return lambda situation: (state := hashable(state_of(situation), function), table.cell(state))


def starts_at_zero(code: Code) -> bool:
    """Whether the values of a state that is never updated are 0."""
    learner = code.harness.subject(code)
    return not any(stand_ins.start_values(learner.functions, code.memory["location"]))


def constants_of(module: Any, late: int = 1000) -> tuple[list[float], float]:
    """Alpha, early and late, and gamma. What cannot be had is NaN, and is for other checks to report."""
    alphas, gamma = [math.nan], math.nan
    with suppress(Exception):
        gamma = float(module.GAMMA)
    with suppress(Exception):
        alphas = [float(module.learning_rate(episode)) for episode in (0, late)]
    return alphas, gamma


def new_agent(code: Code, module: Any, actions: int, *own_names: str) -> SimpleNamespace:
    """The module's functions with a new table `q`, ready for `episodes.learn`. It is kept as the session's agent."""
    if code.substituted:
        _make_way_for_the_textbook(code, module, actions)
    agent = SimpleNamespace(actions=actions, **{name: need(module, name) for name in (*own_names, *_NAMES)})
    agent.q = agent.new_table()
    as_number(agent.GAMMA, "GAMMA", finite=True)
    code.memory["agent"] = agent
    return agent


def _make_way_for_the_textbook(code: Code, module: Any, actions: int) -> None:
    """See that the table and the schedule, which were written for the student's functions, suit the stand-ins."""
    if "made way" not in code.memory:
        needs_table = True
        start_values = [0.0]
        with suppress(Exception):  # whatever is wrong with the table has been paid for
            learner = code.harness.subject(code)
            location = code.memory["location"]
            start_values = stand_ins.start_values(learner.functions, location)
            needs_table = not stand_ins.suits_the_textbook(learner.functions, location)
            if "choose_action" in code.substituted:
                choose = stand_ins.own(code, module, "choose_action")
                module.exploration_rate = stand_ins.as_meant(module.exploration_rate, learner, choose)
        code.memory["made way"] = needs_table, start_values
    needs_table, start_values = code.memory["made way"]
    code.substitute(module, also=_RULES if needs_table else stand_ins.built_on(code.substituted))
    if needs_table:
        module.new_table = lambda: stand_ins.plain_table(actions, start_values)


def keep_count(code: Code, agent: SimpleNamespace) -> None:
    """Have the agent's training keep count of states and schedules."""
    visits: Counter[Any] = Counter()
    starts: list[list[float]] = []
    largest_reward = [0.0]
    update, rate = agent.update, agent.exploration_rate

    def counting_update(q: Any, state: Any, action: int, reward: float, *rest: Any) -> None:
        visits[state] += 1
        largest_reward[0] = max(largest_reward[0], abs(reward))
        starts[-1][2] = rest[-2]
        update(q, state, action, reward, *rest)

    def noting_rate(episode: int) -> Any:
        epsilon = rate(episode)
        starts.append([len(visits), epsilon, starts[-1][2] if starts else 0.0])
        return epsilon

    agent.update, agent.exploration_rate = counting_update, noting_rate
    code.memory["watched"] = visits, starts, largest_reward


def watched(code: Code) -> dict[str, Any]:
    """What `keep_count` has gathered."""
    visits, starts, largest_reward = code.memory["watched"]
    values = [value for state in visits for value in learnt_row(code, state) if value is not None]
    return {
        "visits": list(visits.values()),
        "episodes": [[float(value) for value in start] for start in starts],
        "gamma": float(code.memory["agent"].GAMMA),
        "largest_value": math.nan if any(map(math.isnan, values)) else max(map(abs, values), default=0.0),
        "largest_reward": float(largest_reward[0]),
    }


def learnt_row(code: Code, state: Any) -> list[float | None]:
    agent = code.memory["agent"]
    return values_in(agent.q, state, agent.actions)
