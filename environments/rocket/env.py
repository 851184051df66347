"""The Gymnasium adapter."""

import math
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from environments.adapter import SceneEnv
from environments.rocket.physics import X_RANGE, Y_RANGE, Rocket, Start
from environments.rocket.scene import picture
from environments.scene import Scene

_FASTEST = 40.0  # above the speed at which drag balances gravity and all three engines


class RocketEnv(SceneEnv):
    """The rocket of the hover lab.

    Actions: 0–7, the sum of the engines that fire: left 1, middle 2, right 4. A command acts one tick later.
    Observation: x, y (down), vx, vy (units a tick), angle (rad within ±π; 0 upright, positive clockwise).
    Reward: minus the speed. In the lab, students design their own.
    Start: at rest, nearly upright; or as `options={"angle": …, "vx": …, "vy": …}` says.
    End: none. A rocket that leaves the area is put back at the start, keeping its motion.
    """

    def __init__(self, render_mode: str | None = None) -> None:
        super().__init__(render_mode)
        bounds = np.array(
            [X_RANGE, Y_RANGE, (-_FASTEST, _FASTEST), (-_FASTEST, _FASTEST), (-math.pi, math.pi)], np.float32
        )
        self.observation_space = spaces.Box(bounds[:, 0], bounds[:, 1], dtype=np.float32)
        self.action_space = spaces.Discrete(8)
        self.rocket = Rocket()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        super().reset(seed=seed)
        self.rocket.launch(Start(**(options or {})))
        return self._observation(), {}

    def step(self, action: Any) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        self.rocket.pattern = self.checked(action)
        self.rocket.fly(int, 1)
        return self._observation(), -math.hypot(self.rocket.vx.value, self.rocket.vy.value), False, False, {}

    def scene(self) -> Scene:
        return picture(self.rocket)

    def _observation(self) -> NDArray[np.float32]:
        rocket = self.rocket
        return np.array(
            [sensor.value for sensor in (rocket.x, rocket.y, rocket.vx, rocket.vy, rocket.angle)], np.float32
        )
