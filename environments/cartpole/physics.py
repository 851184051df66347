"""The cart-pole equations, on plain floats (Barto, Sutton and Anderson, 1983)."""

from collections.abc import Sequence
from math import cos, pi, sin
from random import Random

from environments.episodes import Step, World

Observation = tuple[float, float, float, float]
VARIABLES = ("position", "velocity", "angle", "angular velocity")
ACTIONS = ("left", "right")
POSITION_LIMIT = 2.4
ANGLE_LIMIT = 12 * 2 * pi / 360
START_SPREAD = 0.05
SECONDS_PER_STEP = 0.02


def equations(
    *,
    forces: Sequence[float],
    gravity: float,
    half_length: float,
    position_limit: float,
    angle_limit: float,
    reward: float = 1.0,
    failure_reward: float = 1.0,
) -> Step:
    """One Euler step for a 1 kg cart and a 0.1 kg pole. Each action is an index into `forces`."""
    pole_mass, total_mass, tau = 0.1, 1.1, SECONDS_PER_STEP
    pushes = tuple(force / total_mass for force in forces)
    lever = pole_mass * half_length / total_mass
    inertia = half_length * 4.0 / 3.0

    def step(observation: Observation, action: int) -> tuple[Observation, float, bool]:
        x, velocity, angle, spin = observation
        cosine, sine = cos(angle), sin(angle)
        push = pushes[action] + lever * spin * spin * sine
        leaning = lever * cosine
        spin_up = (gravity * sine - cosine * push) / (inertia - leaning * cosine)
        x += tau * velocity
        angle += tau * spin
        observation = (x, velocity + tau * (push - leaning * spin_up), angle, spin + tau * spin_up)
        if x > position_limit or -x > position_limit or angle > angle_limit or -angle > angle_limit:
            return observation, failure_reward, True
        return observation, reward, False

    return step


def _start(random: Random) -> Observation:
    draw, spread = random.uniform, START_SPREAD
    return draw(-spread, spread), draw(-spread, spread), draw(-spread, spread), draw(-spread, spread)


CARTPOLE = World(
    start=_start,
    step=equations(
        forces=(-10.0, 10.0),
        gravity=9.8,
        half_length=0.5,
        position_limit=POSITION_LIMIT,
        angle_limit=ANGLE_LIMIT,
    ),
    actions=2,
    max_steps=500,
)
