"""Finds the state and the reward that a controller gives to some readings, wherever its code works them out."""

from collections.abc import Sequence
from typing import Any

from environments.episodes import BadAnswer
from environments.rocket.flights import forget_last_decision
from environments.rocket.physics import Rocket

_DECISIONS = 3  # by then, the previous decision's readings are these too
_MOST_TICKS = 3000


class Observer:
    """A second controller, on a rocket that is held still. Its decisions are recorded and not carried out."""

    def __init__(self, controller_class: Any, task: str) -> None:
        self._rocket = Rocket()
        self._time = 0
        self._states: list[Any] = []
        self._rewards: list[Any] = []
        self._controller = controller_class(self._rocket, task)
        vars(self._controller).update(
            REPEAT_ACTION_MAX=1, select_action=self._select, update=self._update, perform_action=int
        )

    def state(self, readings: Sequence[float]) -> Any:
        """This works even where the reward raises, as long as a flight's first decision needs no reward."""
        try:
            self._hold(readings)
        except Exception:
            if not self._states:
                raise
        return self._states[-1]

    def reward(self, readings: Sequence[float]) -> Any:
        self._hold(readings)
        return self._rewards[-1]

    def rewards_along(self, path: Sequence[Sequence[float]]) -> list[Any]:
        self._rewards.clear()
        for readings in path:
            self._tick(readings)
        return list(self._rewards)

    def _hold(self, readings: Sequence[float]) -> None:
        self._states.clear()
        self._rewards.clear()
        forget_last_decision(self._controller)
        for _ in range(_MOST_TICKS):
            self._tick(readings)
            if len(self._states) >= _DECISIONS and self._rewards:
                return
        raise BadAnswer("tick", None, "its state to select_action and its reward to update")

    def _tick(self, readings: Sequence[float]) -> None:
        self._rocket.angle.value, self._rocket.vx.value, self._rocket.vy.value = readings
        self._time += 1
        self._controller.tick(self._time)

    def _select(self, state: Any, *_: Any, **__: Any) -> int:
        self._states.append(state)
        return 0

    def _update(self, state: Any, action: int, reward: Any, *_: Any, **__: Any) -> None:
        self._rewards.append(reward)


class RewardLog:
    """Records the rewards that a flying controller passes to its update."""

    def __init__(self, controller: Any) -> None:
        self._total = 0.0
        self._count = 0
        self.largest = 0.0
        self.visits: dict[Any, int] = {}
        update = controller.update

        def overhear(state: Any, action: int, reward: Any, *rest: Any, **keywords: Any) -> Any:
            self._total = self._total + reward
            self._count = self._count + 1
            self.largest = max(self.largest, abs(reward))
            self.visits[state] = self.visits.get(state, 0) + 1
            return update(state, action, reward, *rest, **keywords)

        controller.update = overhear

    def take_mean(self) -> float:
        """The mean reward of the decisions since the last call."""
        mean = self._total / self._count if self._count else 0.0
        self._total = 0.0
        self._count = 0
        return float(mean)
