"""What the Gymnasium adapters have in common."""

from abc import abstractmethod
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete
from numpy.typing import NDArray

from environments.scene import Scene


class SceneEnv(gymnasium.Env[Any, Any]):
    """Renders a world's scene. `gymnasium.make` builds the "human" mode from these frames."""

    metadata: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 50}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None) -> None:
        self.render_mode = render_mode

    @abstractmethod
    def scene(self) -> Scene: ...

    def render(self) -> NDArray[np.uint8] | None:
        if self.render_mode is None:
            return None
        from environments.display.painter import pixels

        return pixels(self.scene())

    def checked(self, action: Any) -> int:
        space = self.action_space
        # Gymnasium's own test takes longer than a whole step of most worlds.
        if type(action) is int and isinstance(space, Discrete) and 0 <= action - int(space.start) < int(space.n):
            return action
        if not space.contains(action):
            raise ValueError(f"The action must be in {self.action_space}, but it is {action!r}.")
        return int(action)
