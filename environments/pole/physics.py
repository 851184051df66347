"""The cart-pole equations with the parameters of the pole lab, and the simulator that a student's loop drives."""

from math import pi, radians
from random import Random

from environments.cartpole.physics import Observation, equations
from environments.episodes import World, as_action

PUSHES = (-20, -10, 0, 10, 20)  # newtons; an action is an index into these
MAX_STEPS = 500
EVALUATION_GAMES = 50
WALL = 15.0
FLAT = pi / 2
START_ANGLE = radians(10)
FAILURE_REWARD = -1000.0

POLE = World(
    start=lambda random: (0.0, 0.0, random.uniform(-START_ANGLE, START_ANGLE), 0.0),
    step=equations(
        forces=PUSHES,
        gravity=9.81,
        half_length=1.0,
        position_limit=WALL,
        angle_limit=FLAT,
        reward=0.0,
        failure_reward=FAILURE_REWARD,
    ),
    actions=len(PUSHES),
    max_steps=MAX_STEPS,
)


class GameOver(RuntimeError):
    """A step was asked for while no game was going on."""


class Simulator:
    """One game after another. Stopping at a failure, or after MAX_STEPS steps, is up to the caller."""

    def __init__(self, starts: Random | None = None, world: World = POLE) -> None:
        self._starts, self._world, self._step = starts or Random(), world, world.step
        self._observation: Observation = (0.0, 0.0, 0.0, 0.0)
        self._steps_left = 0

    def reset(self) -> Observation:
        """Start a game. Returns (position, velocity, angle, angular velocity)."""
        observation: Observation = self._world.start(self._starts)
        self._observation, self._steps_left = observation, MAX_STEPS
        return observation

    def step(self, action: int) -> tuple[Observation, float, bool]:
        """Push the cart. Returns the new observation, the reward, and whether the game has failed."""
        if not self._steps_left:
            raise GameOver(f"Call reset() first: a game ends when it fails, and after {MAX_STEPS} steps.")
        if action.__class__ is not int or not 0 <= action < len(PUSHES):
            action = as_action(action, len(PUSHES), "choose_action")
        outcome: tuple[Observation, float, bool] = self._step(self._observation, action)
        self._observation = outcome[0]
        self._steps_left = 0 if outcome[2] else self._steps_left - 1
        return outcome
