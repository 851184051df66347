"""The Gymnasium adapter."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from environments.adapter import SceneEnv
from environments.maze.maps import EXAMPLE, parse
from environments.maze.physics import ACTIONS
from environments.maze.scene import picture
from environments.scene import Scene


class MazeEnv(SceneEnv):
    """A maze, given as the text of a map.

    Actions: 0 up, 1 right, 2 down, 3 left.
    Observation: the row, the column, and for each heart 1 if it is still there.
    Reward: the map's, for the floor, wall, hazard, heart or exit that the move meets.
    Start: on S, with every heart.
    End: terminated on a hazard or an exit; truncated after `max_steps` steps.
    """

    def __init__(self, render_mode: str | None = None, text: str = EXAMPLE, max_steps: int = 200) -> None:
        super().__init__(render_mode)
        self.maze = parse(text)
        self._max_steps = max_steps
        self._steps = 0
        self.observation_space = spaces.MultiDiscrete([self.maze.height, self.maze.width, *[2] * len(self.maze.hearts)])
        self.action_space = spaces.Discrete(len(ACTIONS))
        self.state = self.maze.beginning

    def _observation(self) -> NDArray[np.int64]:
        return np.array([*self.state[0], *self.state[1]], dtype=np.int64)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int64], dict[str, Any]]:
        super().reset(seed=seed)
        self.state = self.maze.beginning
        self._steps = 0
        return self._observation(), {}

    def step(self, action: Any) -> tuple[NDArray[np.int64], float, bool, bool, dict[str, Any]]:
        self.state, reward, terminated = self.maze.step(self.state, self.checked(action))
        self._steps += 1
        return self._observation(), reward, terminated, not terminated and self._steps >= self._max_steps, {}

    def scene(self) -> Scene:
        return picture(self.maze, self.state, [])
