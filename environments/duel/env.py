"""The Gymnasium adapter."""

from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from environments.adapter import SceneEnv
from environments.duel import opponents, physics
from environments.duel.scene import picture
from environments.scene import Scene


class DuelEnv(SceneEnv):
    """The left fencer's side of a bout against one of the panel.

    Actions: 0 forward, 1 back, 2 attack, 3 parry, 4 wait. A step lasts until the fencer is on guard again.
    Observation: the distance (1 to 8; a strike reaches 2), and the opponent's pose (0 guard, 1 wind-up, 2 lunge,
        3 parry, 4 recovering).
    Reward: 1 for a hit, −1 for being hit, and otherwise 0.
    Start: on guard, 3 to 6 apart. Without an `opponent`, one is drawn for each bout.
    End: terminated by a hit; truncated after 80 ticks.
    """

    def __init__(self, render_mode: str | None = None, opponent: str | None = None) -> None:
        super().__init__(render_mode)
        if opponent is not None and opponent not in opponents.PANEL:
            raise ValueError(f"The opponent must be one of {', '.join(opponents.PANEL)}, but it is {opponent!r}.")
        self.observation_space = spaces.MultiDiscrete([physics.PLACES, len(physics.POSES)])
        self.action_space = spaces.Discrete(len(physics.ACTIONS))
        self._names = [opponent] if opponent else list(opponents.PANEL)
        self._begin(Random(0))

    def _begin(self, random: Random) -> None:
        self.bout = physics.start(random)
        self._outcome = physics.ONGOING
        self._ticks = 0
        self._opponent = opponents.opponent(random.choice(self._names), random)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int64], dict[str, Any]]:
        super().reset(seed=seed)
        self._begin(Random(int(self.np_random.integers(2**63))))
        return np.array(physics.view(self.bout, 0), dtype=np.int64), {}

    def step(self, action: Any) -> tuple[NDArray[np.int64], float, bool, bool, dict[str, Any]]:
        chosen = self.checked(action)
        for *_, self.bout, self._outcome in physics.fence(lambda _: chosen, self._opponent, self.bout):  # noqa: B020
            self._ticks += 1
            if self.bout[1] == physics.GUARD or self._ticks >= physics.MAX_TICKS:
                break
        seen = np.array(physics.view(self.bout, 0), dtype=np.int64)
        ended = self._outcome != physics.ONGOING
        return seen, float(physics.score(self._outcome)), ended, not ended and self._ticks >= physics.MAX_TICKS, {}

    def scene(self) -> Scene:
        return picture(self.bout, self._outcome)
