"""Puts a controller's methods in the form that the twin's probes take, inside the sandbox."""

import math
from collections.abc import Callable
from typing import Any

from graders.author.probes import Rules


class Controllers:
    """Each table belongs to a controller of its own. `first` is the session's first controller."""

    def __init__(self, new_controller: Callable[[], Any], first: Any) -> None:
        self._new_controller = new_controller
        self._controllers = {id(first.q_table): first}  # by the id of their q_table
        self.rules = Rules(
            actions=int(first.NUM_ACTIONS),
            gamma=math.nan,  # until it is measured. `_update` leaves the controller its own
            new_table=self._new_q,
            select=self._select,
            choose=self._choose,
            update=self._update,
            first_table=first.q_table,
        )

    def of(self, q: Any) -> Any:
        return self._controllers[id(q)]

    def _new_q(self) -> Any:
        controller = self._new_controller()
        self._controllers[id(controller.q_table)] = controller
        return controller.q_table

    def _select(self, q: Any, state: Any) -> Any:
        controller = self.of(q)
        vars(controller).update(explore=False, explore_chance=0.0)  # as in a test flight
        return controller.select_action(state)

    def _choose(self, q: Any, state: Any, epsilon: float) -> Any:
        controller = self.of(q)
        vars(controller).update(explore=True, explore_chance=epsilon)
        return controller.select_action(state)

    def _update(
        self, q: Any, state: Any, action: int, reward: float, next_state: Any, ended: bool, alpha: float, gamma: float
    ) -> None:
        """With this alpha, if the controller asks its own `alpha` for one."""
        controller = self.of(q)
        controller.alpha = lambda *_, **__: alpha
        try:
            controller.update(state, action, reward, next_state)
        finally:
            del controller.alpha
