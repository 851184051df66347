"""A student's tabular learner, in the one form in which the shared checks try it."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from graders.sandbox.guest.tabular.locating import quietly
from graders.sandbox.guest.tabular.tables import QTable

_DRAWS = 60


class Subject(ABC):
    """A tabular learner with a fresh table, and two different states that fit it."""

    table: QTable
    state: Any
    other: Any
    next_action: int | None = 0  # of the case at hand, for SARSA

    @abstractmethod
    def update(self, action: int, reward: float, next_state: Any, terminated: bool, alpha: float, gamma: float) -> Any:
        """Have the student's code learn from one step out of `self.state`."""

    def rewind(self) -> None:  # noqa: B027
        """Called before each case, for a learner whose step size depends on what it has been through."""

    def warm_up(self) -> None:
        """A first visit may do no more than create its entry, so every entry gets one before it counts."""
        for action in range(self.table.actions):
            self.update(action, 1.0, self.other, False, 0.5, 0.5)

    def meet(self) -> None:  # noqa: B027
        """What training does with a new state before the first update out of it."""

    def select(self) -> Any:
        raise NotImplementedError

    def own_select(self) -> Any:
        """The student's own answer, even where the textbook's function stands in."""
        return None

    def choose(self, epsilon: float) -> int:
        raise NotImplementedError

    def fill(self, here: Sequence[float], there: Sequence[float]) -> None:
        """Set both rows. A short row repeats its last value."""
        for state, values in ((self.other, there), (self.state, here)):
            self.table.write(state, [*values, *[values[-1]] * self.table.actions][: self.table.actions])

    def rows(self) -> tuple[list[float], list[float]]:
        return self.table.row(self.state), self.table.row(self.other)

    def step_sizes(self, action: int, count: int) -> list[float]:
        """From 0 towards a reward of 1, an update moves by exactly its step size."""
        sizes = []
        for _ in range(count):
            self.fill([0.0], [0.0])
            self.update(action, 1.0, self.other, False, 0, 0)
            sizes.append(self.table.row(self.state)[action])
        return sizes

    def right_select(self, own_select: Callable[..., Any]) -> Callable[[Any, Any], int]:
        """A `select` that suits this table's layout, for the checks of functions that call it."""
        table = self.table

        def select(q: Any, state: Any) -> int:
            view = QTable(q, table.actions, table.layout)
            if not view.has_row(state):
                quietly(own_select, q, state)  # the other functions may count on it to create the row
            row = [value or 0.0 for value in view.known_row(state)]
            return row.index(max(row))

        return select

    def is_greedy_at(self, setting: float, choose: Callable[..., Any]) -> bool:
        """Whether the student's own choice, given this as its last argument, always takes the best action."""
        best = self.table.actions - 1
        self.fill([*[1.0] * best, 2.0], [1.0])
        dice = random.getstate()
        answers = [quietly(choose, self.table.q, self.state, setting) for _ in range(_DRAWS)]
        random.setstate(dice)
        return all(answer == best for answer in answers)
