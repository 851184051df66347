"""The Gymnasium adapter."""

from environments.cartpole.env import CartEnv
from environments.cartpole.physics import Observation
from environments.pole.physics import FLAT, POLE, START_ANGLE, WALL
from environments.pole.scene import picture
from environments.scene import Scene


class PoleEnv(CartEnv):
    """A 2 m pole on a cart, between two walls.

    Actions: 0 to 4 push the cart with −20, −10, 0, 10 and 20 N.
    Observation: position (m), velocity (m/s), angle (rad, positive to the right), angular velocity (rad/s).
    Reward: −1000 on failure, and otherwise 0.
    Start: at rest in the middle, with the angle within ±10°.
    End: terminated beyond 90° or 15 m from the centre; truncated after 500 steps.
    """

    world = POLE
    position_limit = WALL
    angle_limit = FLAT

    def start(self) -> Observation:
        return 0.0, 0.0, float(self.np_random.uniform(-START_ANGLE, START_ANGLE)), 0.0

    def scene(self) -> Scene:
        return picture(self.state, self._action)
