"""Writes down a real run, for the twin to reproduce."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from msgspec import Struct

from graders.sandbox.guest.tabular.tables import QTable, values_in
from graders.twin.design import Refused
from graders.twin.guest.memory import MemoryWatch
from graders.twin.guest.rules import Rules

Row = list[float | None]

_STEPS_BETWEEN_LOOKS = 2048
_ITEMS_PER_PIECE = 100_000
_ROWS_PER_PIECE = 10_000


class Piece(Struct):
    """Part of a recording. Joined field by field, the pieces make the whole. States are numbered as they were met."""

    choices: bytes = b""  # each action chosen, as an int32
    steps: bytes = b""  # for each update: the state, the action and the next state, as int32
    rewards: bytes = b""  # for each update, as a float64
    first_rows: list[tuple[int, int, Row]] = []  # side, state and values, before any update. Only if they differ
    last_rows: list[tuple[int, int, Row]] = []
    refusal: str = ""


class Recorder:
    """`tables` has the student's table for each side. `rules` are used on other tables, to find out their layout."""

    def __init__(self, tables: Sequence[Any], rules: Rules) -> None:
        self._tables = list(tables)
        self._rules = rules
        self._actions = rules.actions
        self._numbers: dict[Any, int] = {}
        self._choices = array("i")
        self._steps = array("i")
        self._rewards = array("d")
        self._first_rows: dict[tuple[int, int], Row] = {}
        self._starts_differ = True  # until a row shows otherwise
        self._refusal = ""
        self._memory: MemoryWatch | None = None
        self._look_at_memory()

    def watch(self, agent: Any) -> None:
        """Record an agent from `new_agent`. Any other calls `chose` and `will_update` itself."""
        choose = agent.choose_action
        update = agent.update

        def recorded_choice(q: Any, state: Any, epsilon: Any) -> Any:
            action = choose(q, state, epsilon)
            self.chose(action)
            return action

        def recorded_update(q: Any, state: Any, action: int, reward: Any, next_state: Any, *rest: Any) -> None:
            self.will_update(q, state, action, reward, next_state)
            update(q, state, action, reward, next_state, *rest)

        agent.choose_action = recorded_choice
        agent.update = recorded_update

    def chose(self, action: Any) -> None:
        self._choices.append(int(action))

    def will_update(self, q: Any, state: Any, action: int, reward: Any, next_state: Any) -> None:
        numbers = self._numbers
        number = numbers.setdefault(state, len(numbers))
        self._steps.extend((number, action, numbers.setdefault(next_state, len(numbers))))
        self._rewards.append(reward)
        if self._starts_differ:
            self._note_first_row(q, state, number)
        if not len(self._rewards) % _STEPS_BETWEEN_LOOKS:
            self._look_at_memory()

    def may_stop_early(self) -> bool:
        """Only if the tables hold nothing but values. One that also counts might change its ways late in a run."""
        return all(map(self._holds_only_values, self._tables))

    def _holds_only_values(self, q: Any) -> bool:
        if type(q) in (dict, defaultdict):
            return all(self._is_row_or_value(key, entry) for key, entry in q.items())
        if type(q) is list:
            q = np.array(q, object)
        return type(q) is np.ndarray and q.shape[-1] == self._actions

    def _is_row_or_value(self, key: Any, entry: Any) -> bool:
        if key in self._numbers:
            return type(entry) in (list, dict, defaultdict, np.ndarray) and len(entry) <= self._actions
        return isinstance(key, tuple) and len(key) == 2 and key[0] in self._numbers

    def pieces(self) -> Iterator[Piece]:
        self._look_at_memory()
        yield Piece(refusal=self._refusal)
        for name, items in (("choices", self._choices), ("steps", self._steps), ("rewards", self._rewards)):
            for start in range(0, len(items), _ITEMS_PER_PIECE):
                content: dict[str, Any] = {name: items[start : start + _ITEMS_PER_PIECE].tobytes()}
                yield Piece(**content)
        states = list(enumerate(self._numbers))
        layout = self._rules.tables(list(self._numbers))().layout
        for side, q in enumerate(self._tables):
            table = QTable(q, self._actions, layout)
            for start in range(0, len(states), _ROWS_PER_PIECE):
                last = [(side, number, table.known_row(state)) for number, state in states[start:][:_ROWS_PER_PIECE]]
                # A row that was never updated is still as it started.
                first = [(side, number, self._first_rows.get((side, number), row)) for _, number, row in last]
                yield Piece(first_rows=first if self._starts_differ else [], last_rows=last)

    def _note_first_row(self, q: Any, state: Any, number: int) -> None:
        side = int(q is not self._tables[0])
        if (side, number) not in self._first_rows:
            # The update is about to make this row anyway. A table that is keyed by pairs must not keep the key.
            if hasattr(q, "__missing__") and state not in q and not QTable(q, self._actions).has_row(state):
                q.pop(state, None)
            row = self._first_rows[side, number] = values_in(q, state, self._actions)
            self._starts_differ = len(set(row)) > 1

    def _look_at_memory(self) -> None:
        try:
            self._memory = self._memory or MemoryWatch(skipped=self._tables)
            self._memory.require_unchanged()
        except Refused as refused:
            self._refusal = self._refusal or str(refused)
