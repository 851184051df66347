"""How the pole lab's cart looks."""

from environments.cartpole.physics import Observation
from environments.cartpole.scene import HEIGHT, WIDTH, cart, track
from environments.pole.physics import FLAT, PUSHES, WALL
from environments.scene import Scene

_BACKDROP = track(WALL, range(-15, 16, 5))


def picture(observation: Observation, action: int | None) -> Scene:
    push = 0 if action is None else PUSHES[action] / max(PUSHES)
    return Scene(WIDTH, HEIGHT, "#f1f5fa", _BACKDROP, cart(observation[0] / WALL, observation[2], push, FLAT))
