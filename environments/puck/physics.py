"""How the puck slides, on plain floats. The rink reaches from −1 to 1 each way, and the hole is in its middle."""

from math import hypot

Observation = tuple[float, float, float, float]  # x, y, and the velocity along each
DIRECTIONS = ((-1, 0), (1, 0), (0, -1), (0, 1))  # of each action
HOLE_RADIUS = 0.2
_SECONDS_PER_STEP = 0.2
_PUSH = 0.1  # the velocity that one push adds
_KEPT = 0.9  # the share of the velocity that is left after a step
_STEP_REWARD = -0.01


def step(observation: Observation, action: int) -> tuple[Observation, float, bool]:
    x, y, vx, vy = observation
    along_x, along_y = DIRECTIONS[action]
    vx = _KEPT * vx + _PUSH * along_x
    vy = _KEPT * vy + _PUSH * along_y
    x += _SECONDS_PER_STEP * vx
    y += _SECONDS_PER_STEP * vy
    if hypot(x, y) < HOLE_RADIUS:
        return (x, y, vx, vy), 1.0, True
    if max(abs(x), abs(y)) > 1:
        return (x, y, vx, vy), -1.0, True
    return (x, y, vx, vy), _STEP_REWARD, False
