"""Puts a pole learner's two tables in the form that the twin's probes take, inside the sandbox."""

import math
from collections.abc import Callable
from typing import Any

from environments.pole.agent import Agent
from environments.pole.physics import POLE
from graders.author.probes import QTable, Refused, Rules

_ENDLESS_VISITS = 2**30  # the nearest to an alpha of 0


class Tables:
    """The update works out its own alpha. So, to try it at some alpha, its visits are set to what gives that."""

    def __init__(self, agent: Agent) -> None:
        self._new_tables: Callable[[], Any] = lambda: agent.module.new_tables(agent.states)
        self._update = agent.module.update
        self._offset = 0.0  # until it is found
        self._layout: Any = None  # of both tables
        self.visits: Any = None  # those of the table of values that was made last
        self.rules = Rules(
            actions=POLE.actions,
            gamma=math.nan,  # only the student's loop knows it
            new_table=self._new_values,
            select=agent.select,
            choose=lambda q, state, epsilon: agent.choose_action(q, state, 1 - epsilon),
            update=self._update_at,
            first_table=agent.q,
        )

    def find_offset(self, states: list[Any]) -> float:
        """The first alpha is 1 / this."""
        values = self.rules.tables(states)()
        counts = QTable(self.visits, POLE.actions, values.layout)
        if any(any(counts.known_row(state)) for state in states):
            raise Refused("its visits do not start at 0")
        for offset in (1.0, 2.0):
            values.write(states[0], [0.0] * POLE.actions)
            if not counts.has_row(states[0]):
                raise Refused("its visits are not laid out like its values")
            counts.write(states[0], [0] * POLE.actions)
            self._update(values.q, self.visits, states[0], 0, 1.0, states[0], False, 0.0)
            if values.row(states[0])[0] == 1 / offset:
                self._offset = offset
                self._layout = values.layout
                return offset
        raise Refused("its first alpha is neither 1 nor ½")

    def _new_values(self) -> Any:
        q, self.visits = self._new_tables()
        return q

    def _update_at(
        self, q: Any, state: Any, action: int, reward: float, after: Any, failed: bool, alpha: float, gamma: float
    ) -> None:
        if not self._offset:  # the layout is still being looked for, and any alpha will do
            self._update(q, self.visits, state, action, reward, after, failed, gamma)
            return
        counts = QTable(self.visits, POLE.actions, self._layout)
        earlier = round(1 / alpha - self._offset) if alpha else _ENDLESS_VISITS
        counts.write(state, [earlier] * POLE.actions)
        self._update(q, self.visits, state, action, reward, after, failed, gamma)
        if counts.row(state)[action] != earlier + 1:
            raise Refused("it does not count every visit")
