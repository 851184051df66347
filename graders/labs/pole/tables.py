"""A pole learner's two tables, the values and the visit counts, in whatever form `new_tables` gives them."""

from typing import Any

from environments.episodes import BadAnswer
from environments.pole.physics import POLE
from graders.author.probes import Functions, Location, QTable, TableProbes, locate, values_in


class Tables:
    """`visits` belongs to the table of values that was made last."""

    def __init__(self, probes: TableProbes, module: Any, size: int, locations: dict[tuple[int, ...], Location]) -> None:
        """`locations` keeps what has been found out, by the states that it was found for."""
        self._locations = locations
        self._module = module
        self._size = size
        self.visits: Any = None
        update = probes.own_function(module, "update")
        choose = probes.own_function(module, "choose_action")
        self.functions = Functions(
            POLE.actions,
            self._new_values,
            update=lambda q, s, a, reward, s2: update(q, self.visits, s, a, reward, s2, False, 0.5),
            select=probes.own_function(module, "select"),
            choose=lambda q, state: choose(q, state, 1.0),
        )

    def _new_values(self) -> Any:
        tables = self._module.new_tables(self._size)
        try:
            q, self.visits = tables
        except (TypeError, ValueError):
            raise BadAnswer("new_tables", tables, "two tables: the values and the visit counts") from None
        return q

    def _location(self, states: list[int]) -> Location:
        key = tuple(states)
        if key not in self._locations:
            self._locations[key] = locate(self.functions, states, len(states))
        return self._locations[key]

    def located(self, states: list[int]) -> QTable:
        """New tables, in which these states can be read and written."""
        return self.functions.table(*self._location(states))

    def visits_counted(self, states: list[int]) -> float:
        return sum(count or 0 for state in states for count in values_in(self.visits, state, POLE.actions))

    def visits_flaw(self) -> str:
        """What would spoil any count: "same-table", "shared-rows" or ""."""
        if self._new_values() is self.visits:
            return "same-table"
        is_shared = (
            isinstance(self.visits, list) and isinstance(self.visits[0], list) and self.visits[0] is self.visits[1]
        )
        return "shared-rows" if is_shared else ""

    def suit_the_textbook(self) -> bool:
        if self.visits_flaw() or not QTable(self.visits, POLE.actions).has_row(0):
            return False
        return self.functions.suit_the_textbook(self._location([2, 5, 3]))
