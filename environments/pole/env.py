"""The Gymnasium adapter."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from environments.adapter import SceneEnv
from environments.cartpole.physics import Observation
from environments.pole.physics import FLAT, POLE, START_ANGLE, WALL
from environments.pole.scene import picture
from environments.scene import Scene


class PoleEnv(SceneEnv):
    """A 2 m pole on a cart, between two walls.

    Actions: 0 to 4 push the cart with −20, −10, 0, 10 and 20 N.
    Observation: position (m), velocity (m/s), angle (rad, positive to the right), angular velocity (rad/s).
    Reward: −1000 on failure, and otherwise 0.
    Start: at rest in the middle, with the angle within ±10°.
    End: terminated beyond 90° or 15 m from the centre; truncated after 500 steps.
    """

    def __init__(self, render_mode: str | None = None) -> None:
        super().__init__(render_mode)
        high = np.array([2 * WALL, np.inf, 2 * FLAT, np.inf], dtype=np.float32)
        self.observation_space = spaces.Box(-high, high, dtype=np.float32)
        self.action_space = spaces.Discrete(POLE.actions)
        self.state: Observation = (0.0, 0.0, 0.0, 0.0)
        self._action: int | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        super().reset(seed=seed)
        self.state, self._action = (0.0, 0.0, float(self.np_random.uniform(-START_ANGLE, START_ANGLE)), 0.0), None
        return np.array(self.state, dtype=np.float32), {}

    def step(self, action: Any) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        self._action = self.checked(action)
        self.state, reward, terminated = POLE.step(self.state, self._action)
        return np.array(self.state, dtype=np.float32), reward, terminated, False, {}

    def scene(self) -> Scene:
        return picture(self.state, self._action)
