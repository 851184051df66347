"""What CartPole's checks call inside the sandbox."""

from collections.abc import Callable, Sequence
from typing import Any

from environments import binning, episodes  # noqa: F401  (what the starter imports is loaded once, before the fork)
from environments.cartpole import script  # noqa: F401
from environments.cartpole.agent import completed
from environments.cartpole.physics import ANGLE_LIMIT, CARTPOLE, POSITION_LIMIT
from environments.episodes import as_number
from graders.author.probes import ModuleProbes, PerItem, hashable, need, shown


class CartPoleProbes(ModuleProbes):
    actions = CARTPOLE.actions
    state_name = "discretize"
    situations = tuple((0.01 * k, 0.05 * k, 0.01 * k, 0.05 * k) for k in (0.3, -0.3, 4, -4, 10, -10, 19, -19))

    def load(self) -> Any:
        return completed(self.code.module("q_learning"))

    def state_function(self, name: str) -> Callable[[Any], tuple[Any, Any]]:
        module = self.module()
        discretize = need(module, "discretize")
        table = self.table_for_states(module)

        def state_and_cell(observation: Any) -> tuple[Any, Any]:
            state = hashable(discretize(observation), "discretize")
            try:
                return state, table.cell(state)
            except IndexError as error:
                if abs(observation[0]) <= POSITION_LIMIT and abs(observation[2]) <= ANGLE_LIMIT:
                    raise IndexError(f"the state {shown(state)} is not in your table: {error}") from None
            # After a fall, a state outside the table is harmless unless the update looks it up.
            module.update(table.q, discretize(self.situations[0]), 0, 1.0, state, True, 0.5, 0.5)
            return state, state

        return state_and_cell

    def rewards(self, steps: Sequence[tuple[tuple[float, ...], bool]]) -> PerItem[float]:
        """For each observation, and whether it ends the episode."""
        shape = self.module().shape_reward
        return [as_number(shape(observation, 1.0, terminated), "shape_reward") for observation, terminated in steps]
