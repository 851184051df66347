"""The Gymnasium adapter."""

from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from environments.adapter import SceneEnv
from environments.linecar.floors import LARGEST_READING
from environments.linecar.motion import TRUE_MOTION
from environments.linecar.physics import ACTIONS
from environments.linecar.scene import picture
from environments.linecar.tracks import set_down, tracks
from environments.scene import Scene


class LineCarEnv(SceneEnv):
    """A line-following car, on the "clean" floor or the "real" one.

    Actions: 0 drives forward, 1 turns left, 2 turns right.
    Observation: the left, middle and right readings, 0 to 1023; on the clean floor, 30 beside the line and 900 over it.
    Reward: the length of line newly covered, in forward steps. `info["move"]` has what a reward of one's own needs.
    Start: on the left end of a new track. On the real floor, `info["sweep"]` has readings to calibrate with.
    End: terminated at the far end, or when the sensors leave the canvas; truncated after 200 steps.
    """

    metadata: dict[str, Any] = {**SceneEnv.metadata, "render_fps": 12}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None, floor: str = "clean") -> None:
        super().__init__(render_mode)
        if floor not in ("clean", "real"):
            raise ValueError(f'floor must be "clean" or "real", but it is {floor!r}.')
        self.observation_space = spaces.Box(0, LARGEST_READING, (3,), np.float32)
        self.action_space = spaces.Discrete(len(ACTIONS))
        self._is_real = floor == "real"
        self._action: int | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        super().reset(seed=seed)
        course, room = self.np_random.integers(2**63, size=2).tolist()
        self.drive, sweep = set_down(next(tracks(Random(course))), room if self._is_real else None)
        self._action = None
        return np.array(self.drive.readings, np.float32), {"sweep": sweep} if sweep else {}

    def step(self, action: Any) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        self._action = self.checked(action)
        covered = self.drive.covered
        move = self.drive.move(self._action)
        reward = (self.drive.covered - covered) / TRUE_MOTION.forward
        return np.array(move.readings, np.float32), reward, self.drive.terminated, False, {"move": move}

    def scene(self) -> Scene:
        return picture(self.drive, self._action)
