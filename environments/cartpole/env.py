"""The Gymnasium adapter."""

from abc import abstractmethod
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from environments.adapter import SceneEnv
from environments.cartpole.physics import ANGLE_LIMIT, CARTPOLE, POSITION_LIMIT, START_SPREAD, Observation
from environments.cartpole.scene import picture
from environments.episodes import World
from environments.scene import Scene


class CartEnv(SceneEnv):
    """Any world that has the cart-pole equations."""

    world: World
    position_limit: float
    angle_limit: float

    def __init__(self, render_mode: str | None = None) -> None:
        super().__init__(render_mode)
        high = np.array([2 * self.position_limit, np.inf, 2 * self.angle_limit, np.inf], dtype=np.float32)
        self.observation_space = spaces.Box(-high, high, dtype=np.float32)
        self.action_space = spaces.Discrete(self.world.actions)
        self.state: Observation = (0.0, 0.0, 0.0, 0.0)
        self._action: int | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        super().reset(seed=seed)
        self.state = self.start()
        self._action = None
        return np.array(self.state, dtype=np.float32), {}

    def step(self, action: Any) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        self._action = self.checked(action)
        self.state, reward, terminated = self.world.step(self.state, self._action)
        return np.array(self.state, dtype=np.float32), reward, terminated, False, {}

    @abstractmethod
    def start(self) -> Observation: ...


class CartPoleEnv(CartEnv):
    """Gymnasium's CartPole-v1, step for step.

    Actions: 0 pushes the cart left, 1 right.
    Observation: position (m), velocity (m/s), angle (rad, positive to the right), angular velocity (rad/s).
    Reward: 1 a step.
    Start: each value within ±0.05.
    End: terminated beyond 12° or 2.4 m from the centre; truncated after 500 steps.
    """

    world = CARTPOLE
    position_limit = POSITION_LIMIT
    angle_limit = ANGLE_LIMIT

    def start(self) -> Observation:
        return tuple(self.np_random.uniform(-START_SPREAD, START_SPREAD, size=4).tolist())

    def scene(self) -> Scene:
        return picture(self.state, self._action)
