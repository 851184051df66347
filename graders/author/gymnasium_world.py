"""A Gymnasium environment as a table needs it: actions from 0, plain observations, and episodes that end."""

import math
from collections.abc import Callable, Mapping
from functools import cached_property
from random import Random
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from graders.errors import UserError

Observation = int | tuple[float, ...]
Source = str | Callable[..., gymnasium.Env[Any, Any]]

DEFAULT_MAX_STEPS = 200
_MOST_ACTIONS = 64
_MOST_READINGS = 32
_MOST_CONTINUOUS = 8
_SAMPLED_STEPS = 8000
_REPEATED_STEPS = 300


def name_of(source: Source) -> str:
    return source if isinstance(source, str) else getattr(source, "__name__", repr(source))


def make_environment(source: Source, options: Mapping[str, Any]) -> gymnasium.Env[Any, Any]:
    name = name_of(source)
    try:
        env = gymnasium.make(source, **options) if isinstance(source, str) else source(**options)
    except Exception as error:
        raise UserError(f"The environment '{name}' cannot be made. {type(error).__name__}: {error}") from None
    if not isinstance(env, gymnasium.Env):
        raise UserError(f"{name} gave {env!r}, which is not a gymnasium.Env.")
    return env


def require_count(name: str, count: object) -> None:
    """For an author's option."""
    if not isinstance(count, int) or count < 1:
        raise UserError(f"{name} must be a whole number above 0, not {count!r}.")


def not_repeatable(name: str) -> UserError:
    return UserError(
        f"{name} behaves differently on the same seed, so a regrade would too. "
        "Call super().reset(seed=seed) in its reset, and draw every random number from self.np_random."
    )


class GymnasiumWorld:
    def __init__(self, source: Source, options: Mapping[str, Any], max_steps: int | None = None) -> None:
        # A registered time limit would cut in before a longer one of ours.
        limit = {"max_episode_steps": max_steps} if max_steps and isinstance(source, str) else {}
        self._source = source
        self._options = {**options, **limit}
        self.name = name_of(source)
        env = self.make()
        self.spec = env.spec
        if not isinstance(env.action_space, spaces.Discrete):
            raise UserError(f"{self.name} has the actions {env.action_space}. A table needs Discrete actions.")
        self.actions = int(env.action_space.n)
        self.first_action = int(env.action_space.start)
        if not 2 <= self.actions <= _MOST_ACTIONS:
            raise UserError(f"A lab needs 2 to {_MOST_ACTIONS} actions, and {self.name} has {self.actions}.")
        self.space = env.observation_space
        self.can_show = "human" in env.metadata.get("render_modes", ())
        self.continuous, self.read = self._reader(self.space)
        if not 0 < len(self.continuous) <= _MOST_READINGS or sum(self.continuous) > _MOST_CONTINUOUS:
            raise UserError(
                f"An observation of {self.name} has {len(self.continuous):,} numbers. A table can use 1 to "
                f"{_MOST_READINGS}, at most {_MOST_CONTINUOUS} of them continuous. Wrap the environment to keep fewer."
            )
        self.single = isinstance(self.space, spaces.Discrete)
        if self.single:
            self.read = int
        self.max_steps = max_steps or (env.spec and env.spec.max_episode_steps) or DEFAULT_MAX_STEPS
        if self._random_steps(_REPEATED_STEPS) != self._random_steps(_REPEATED_STEPS):
            raise not_repeatable(self.name)

    def make(self, **more: Any) -> gymnasium.Env[Any, Any]:
        return make_environment(self._source, {**self._options, **more})

    @cached_property
    def random_play(self) -> list[Observation]:
        """What is observed while acting at random, the same every time."""
        return [observation for observation, _ in self._random_steps(_SAMPLED_STEPS)]

    def _random_steps(self, count: int) -> list[tuple[Observation, float]]:
        random = Random(0)
        lane = Lane(self, 0)
        steps = []
        for _ in range(count):
            steps.append((lane.observation, lane.total))
            if lane.step(random.randrange(self.actions))[2]:
                steps.append((lane.observation, lane.total))
                lane.restart()
        return steps

    def _reader(self, space: spaces.Space[Any]) -> tuple[list[bool], Callable[[Any], Any]]:
        """Whether each number in the space is continuous, and what puts them all into one tuple."""
        if isinstance(space, spaces.Discrete):
            return [False], lambda value: (int(value),)
        if isinstance(space, spaces.Box | spaces.MultiDiscrete | spaces.MultiBinary):
            continuous = [np.dtype(space.dtype).kind == "f"] * math.prod(space.shape)
            return continuous, lambda value: tuple(np.asarray(value).ravel().tolist())
        if isinstance(space, spaces.Tuple | spaces.Dict):
            inner = space.spaces.items() if isinstance(space, spaces.Dict) else enumerate(space.spaces)
            parts = {key: self._reader(part) for key, part in inner}
            continuous = [flag for flags, _ in parts.values() for flag in flags]
            return continuous, lambda value: sum((read(value[key]) for key, (_, read) in parts.items()), ())
        raise UserError(
            f"{self.name} has observations in a {type(space).__name__} space. A table can use Discrete, "
            "MultiDiscrete, MultiBinary and Box, and a Tuple or Dict of those."
        )


class Lane:
    """One copy of the environment, playing episode after episode."""

    def __init__(self, world: GymnasiumWorld, seed: int, **options: Any) -> None:
        self.env = world.make(**options)
        self._read = world.read
        self._max_steps = world.max_steps
        self._first_action = world.first_action
        self.restart(seed)

    def restart(self, seed: int | None = None) -> Observation:
        first: Observation = self._read(self.env.reset(seed=seed)[0])
        self.observation = first
        self.length = 0
        self.total = 0.0
        return first

    def step(self, action: int) -> tuple[float, bool, bool]:
        """The reward, whether the episode has terminated, and whether it is over for any reason."""
        observation, paid, terminated, truncated, _ = self.env.step(self._first_action + action)
        if not math.isfinite(reward := float(paid)):
            raise ValueError(f"The environment paid a reward of {reward}.")
        self.observation = self._read(observation)
        self.length += 1
        self.total += reward
        return reward, bool(terminated), terminated or truncated or self.length == self._max_steps
