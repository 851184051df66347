"""The `env` that student code is handed."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, NoReturn

import gymnasium
from gymnasium.envs.registration import EnvSpec
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete

from graders.sandbox.guest.learners.actions import ActionSpace, plain_action
from graders.sandbox.guest.learners.lane import Result
from graders.sandbox.guest.learners.link import Link


@dataclass(frozen=True)
class Outside:
    """What anybody may know of a world."""

    observation_space: gymnasium.Space[Any]
    action_space: ActionSpace
    spec: EnvSpec


class DescribedEnv(gymnasium.Env[Any, Any]):
    """It has a world's spaces, for making an agent."""

    def __init__(self, outside: Outside, seed: int) -> None:
        own = deepcopy(outside)
        self.observation_space = own.observation_space
        self.action_space = own.action_space
        self.spec = own.spec
        self.observation_space.seed(seed)
        self.action_space.seed(seed + 1)
        gymnasium.Env.reset(self, seed=seed + 2)  # seeds `np_random`
        # Many courses' grid worlds, and some of Gymnasium's, give their sizes under these names.
        for name, space in (("nS", own.observation_space), ("nA", own.action_space)):
            if isinstance(space, Discrete):
                setattr(self, name, int(space.n))

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"The env that the grader hands over has no {name!r}. It shows only its spaces and steps.")

    def reset(self, **_: Any) -> NoReturn:
        raise gymnasium.error.Error("This env only tells its spaces. It cannot be played.")

    def step(self, action: Any) -> NoReturn:
        self.reset()

    def render(self) -> None:
        """There is no screen."""


class HandedEnv(DescribedEnv):
    """For a student's own loop. `on_overrun` is called at a step beyond the budget."""

    def __init__(self, outside: Outside, seed: int, link: Link, on_overrun: Callable[[], NoReturn]) -> None:
        super().__init__(outside, seed)
        self._space = outside.action_space  # the code may replace `action_space`
        self._link = link
        self._on_overrun = on_overrun
        self._start: Result | None = None
        self._needs_reset = True
        self._is_at_a_start = False

    def reset(self, *, seed: int | None = None, options: Any = None) -> Any:  # type: ignore[override]
        """The episodes follow from the run's secret seed, whatever `seed` is."""
        gymnasium.Env.reset(self, seed=seed)
        # Many loops reset once more after their last step. They are shown an earlier start.
        if not self._is_at_a_start and self._link.open_lanes():
            [self._start] = self._link.make({0: None})
        if self._start is None:
            self._on_overrun()
        self._needs_reset = False
        self._is_at_a_start = True
        return deepcopy(self._start.observation), dict(self._start.info)

    def step(self, action: Any) -> Any:
        if not self._link.open_lanes():
            self._on_overrun()
        if self._needs_reset:
            when = "after its episode had ended" if self._start else "before the first episode"
            raise ResetNeeded(f"env.step was called {when}. Call env.reset() first.")
        [result] = self._link.make({0: plain_action(action, self._space)})
        self._needs_reset = result.needs_reset
        self._is_at_a_start = False
        return result[:5]

    def __reduce_ex__(self, protocol: Any) -> NoReturn:
        raise TypeError("This env cannot be copied or saved: every step must count against the one budget.")
