"""One copy of a world, and the count of what was done in it. The judge's is the truth; the sandbox may have a twin."""

import math
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, NamedTuple

import gymnasium
import numpy as np

from graders.sandbox.guest.learners.actions import Action, ActionSpace, in_the_world

Move = Action | None  # None is a reset
Env = gymnasium.Env[Any, Any]


@dataclass(frozen=True)
class Terms:
    """How a lane is played."""

    seed: int
    max_steps: int | None  # of an episode
    budget: int
    counts_episodes: bool = False  # or else steps
    turn: int = 0  # how the actions are altered: see `in_the_world`
    reward_scale: float = 1.0
    finishes_episodes: bool = False  # one that is abandoned is played out at random, so that giving up gains nothing
    allows_overtime: bool = False  # where episodes are counted: steps after a truncation count as a further one


class Result(NamedTuple):
    """What the agent is told of a move."""

    observation: Any
    reward: float
    terminated: bool
    truncated: bool
    info: dict[str, Any]
    spent: int
    needs_reset: bool


class Lane:
    def __init__(self, env: Env, terms: Terms) -> None:
        self.env = env
        self.terms = terms
        self.moves: list[Move] = []
        self.spent = 0
        self.paid = 0.0  # over all steps
        self.returns: list[float] = []  # of the episodes that are over, bar one that the budget cut short
        self.total = 0.0  # of this episode
        self.length = 0
        self.is_playing = False
        self._overtime = 0  # steps since this episode was truncated
        self.before_step: Callable[[Env, Any], None] = lambda env, action: None
        self.last = Result(None, 0.0, False, False, {}, 0, needs_reset=True)
        self._space: ActionSpace = deepcopy(env.action_space)  # type: ignore[assignment]
        self._space.seed(terms.seed + 1)

    def make(self, move: Move) -> Result:
        if move is None and self.is_playing and not self.length:
            return self.last  # or an agent could reset until it likes the start
        self.last = self._reset() if move is None else self._step(move)
        self.moves.append(move)
        return self.last

    def spend_the_rest(self, action: Action | None = None) -> None:
        """On this action, or else on random ones."""
        while self.spent < self.terms.budget:
            if not self.is_playing:
                self.make(None)
            self.make(self.random_action() if action is None else action)

    def random_action(self) -> Action:
        action = self._space.sample()
        return action.ravel().tolist() if isinstance(action, np.ndarray) else int(action)

    def _reset(self) -> Result:
        if self.is_playing:
            self._abandon()
        observation, info = self.env.reset(seed=None if self.moves else self.terms.seed)
        self.total = 0.0
        self.length = 0
        self._overtime = 0
        self.is_playing = True
        return Result(_own_copy(observation), 0.0, False, False, self._told(info), self.spent, needs_reset=False)

    def _abandon(self) -> None:
        while self.terms.finishes_episodes and self.terms.max_steps:
            _, _, terminated, truncated, _ = self._act(self.random_action())
            if terminated or truncated:
                break
        self._end_episode()

    def _step(self, action: Action) -> Result:
        terms = self.terms
        observation, reward, terminated, truncated, info = self._act(action)
        self.paid += reward
        if not terms.counts_episodes:
            self.spent += 1
        elif not self.is_playing and terms.max_steps:
            if self._overtime % terms.max_steps == 0:
                self.spent += 1
            self._overtime += 1
        is_last_step = self.spent == terms.budget
        if self.is_playing and (terminated or truncated or (is_last_step and not terms.max_steps)):
            self._end_episode()
        # As in Gymnasium, a loop may step on after a truncation, as long as those steps are paid for.
        needs_reset = terminated or (terms.counts_episodes and truncated and not terms.allows_overtime)
        truncated = truncated or (is_last_step and not terminated)
        reward *= terms.reward_scale
        return Result(_own_copy(observation), reward, terminated, truncated, self._told(info), self.spent, needs_reset)

    def _act(self, action: Action) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        meant = in_the_world(action, self._space, self.terms.turn)
        self.before_step(self.env, meant)
        observation, paid, terminated, truncated, info = self.env.step(meant)
        reward = float(paid)
        if not math.isfinite(reward):
            raise ValueError(f"The environment paid a reward of {reward}.")
        self.total += reward
        self.length += 1
        is_too_long = self.length >= (self.terms.max_steps or math.inf)
        return observation, reward, bool(terminated), bool(truncated) or is_too_long, info

    def _end_episode(self) -> None:
        self.is_playing = False
        self.returns.append(self.total)
        if self.terms.counts_episodes:
            self.spent += 1

    def _told(self, info: dict[str, Any]) -> dict[str, Any]:
        """An environment's `info` often gives its secrets away, so only the mask of legal actions is passed on."""
        if "action_mask" not in info:
            return {}
        return {"action_mask": np.roll(info["action_mask"], -self.terms.turn)}


def _own_copy(observation: Any) -> Any:
    """Student code may change an observation in place, and some environments hand out their own state."""
    return observation.copy() if isinstance(observation, np.ndarray) else deepcopy(observation)
