"""The Gymnasium adapter."""

from math import cos, sin, tau
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from environments.adapter import SceneEnv
from environments.puck import physics
from environments.puck.scene import picture
from environments.scene import Scene


class PuckEnv(SceneEnv):
    """A puck on a square of ice, with a hole in the middle.

    Actions: 0 pushes the puck left, 1 right, 2 down and 3 up.
    Observation: x and y (m from the middle, within ±1), and the velocity along each (m/s, within ±1).
    Reward: 1 for the hole, −1 for leaving the ice, and −0.01 for any other step.
    Start: 0.5 to 0.8 m from the middle, at up to 0.2 m/s along each axis.
    End: terminated in the hole or off the ice; truncated after 50 steps.
    """

    metadata: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 5}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None) -> None:
        super().__init__(render_mode)
        self.observation_space = spaces.Box(-1.2, 1.2, (4,), dtype=np.float32)
        self.action_space = spaces.Discrete(len(physics.DIRECTIONS))
        self.state: physics.Observation = (0.0, 0.0, 0.0, 0.0)
        self._action: int | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        super().reset(seed=seed)
        angle, distance, vx, vy = self.np_random.uniform([0, 0.5, -0.2, -0.2], [tau, 0.8, 0.2, 0.2]).tolist()
        self.state = (distance * cos(angle), distance * sin(angle), vx, vy)
        self._action = None
        return np.array(self.state, dtype=np.float32), {}

    def step(self, action: Any) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        self._action = self.checked(action)
        self.state, reward, terminated = physics.step(self.state, self._action)
        return np.array(self.state, dtype=np.float32), reward, terminated, False, {}

    def scene(self) -> Scene:
        return picture(self.state, self._action)
