"""The environment of a learning check: how it is made, and how much of it the sandbox may hold."""

import math
import pickle
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from gymnasium.spaces import Box, Discrete

from environments.scene import Scene
from graders.author.gymnasium_world import Source, make_environment, name_of, not_repeatable, require_count
from graders.errors import UserError
from graders.sandbox.guest.learners.actions import Action, ActionSpace
from graders.sandbox.guest.learners.lane import Env, Lane, Terms

# These need no library that the sandbox lacks, and student code can make them itself.
_PUBLIC_HOMES = ("gymnasium.envs.classic_control", "gymnasium.envs.toy_text", "environments.")
_MOST_SINGLE_ACTIONS = 16
_TRIAL_STEPS = 300
_TRIAL_EPISODE = 100


class World:
    """`source` is a registered id, or a class or function that makes an environment. It is given the `options`.

    `max_steps` cuts episodes off. The default is the environment's own time limit.
    `public` says that it holds no secret, so that the sandbox may step a copy, which is faster.
    `picture(env, action)` draws it for a replay.
    """

    def __init__(
        self,
        source: Source,
        *,
        max_steps: int | None = None,
        public: bool | None = None,
        picture: Callable[[Any, Any], Scene] | None = None,
        **options: Any,
    ) -> None:
        if max_steps is not None:
            require_count("max_steps", max_steps)
        self.name = name_of(source)
        self.picture = picture
        env = make_environment(source, options)
        self.spec = env.spec or EnvSpec("Lab-v0")
        self.max_steps = max_steps or self.spec.max_episode_steps
        self.make: Callable[[], Env]
        if isinstance(source, str):
            # A lane keeps the time limit itself.
            self.make = partial(gymnasium.envs.make, self.spec, max_episode_steps=-1, disable_env_checker=True)
        else:
            self.make = partial(source, **options)
        self.source = source if callable(source) else self.spec.entry_point
        self.is_public = str(self.source).startswith(_PUBLIC_HOMES) if public is None else public

        if not isinstance(env.action_space, Discrete | Box):
            raise UserError(f"{self.name} has the actions {env.action_space}. They must be Discrete or a Box.")
        self.action_space: ActionSpace = env.action_space
        self.observation_space = env.observation_space
        if self._trial(luck=0) != self._trial(luck=0):
            raise not_repeatable(self.name)

    @property
    def is_bandit(self) -> bool:
        return isinstance(self.observation_space, Discrete) and self.observation_space.n == 1

    def single_actions(self) -> list[Action]:
        """Those worth trying as a whole policy. A bandit has none, since its best single action is the answer."""
        space = self.action_space
        if self.is_bandit:
            return []
        if isinstance(space, Discrete):
            return [int(space.start) + n for n in range(0, space.n, math.ceil(space.n / _MOST_SINGLE_ACTIONS))]
        low = np.where(space.bounded_below, space.low, -1)
        high = np.where(space.bounded_above, space.high, 1)
        return [action.ravel().tolist() for action in (low, (low + high) / 2, high)]

    @cached_property
    def has_random_steps(self) -> bool:
        """Whether chance plays a part after an episode's start."""
        return self._trial(luck=0) != self._trial(luck=1)

    def _trial(self, luck: int) -> list[bytes]:
        """What random play meets, from the same starts whatever the `luck`."""
        lane = Lane(self.make(), Terms(seed=0, max_steps=_TRIAL_EPISODE, budget=_TRIAL_STEPS))
        inner = lane.env.unwrapped
        seen = []
        while lane.spent < _TRIAL_STEPS:
            if lane.is_playing:
                lane.make(lane.random_action())
            else:
                inner.np_random = np.random.default_rng([lane.spent])
                lane.make(None)
                inner.np_random = np.random.default_rng([lane.spent, luck, 1])
            seen.append(pickle.dumps(lane.last))
        return seen
