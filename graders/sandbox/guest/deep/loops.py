"""Runs a student's training loop on scripted episodes, and records what it hands to its own `update`.

No two scripted steps share an observation or a reward, so the judge can tell where each number in a batch came from.
"""

import inspect
import pickle
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gymnasium
import numpy as np
from msgspec import Struct

from graders.sandbox.guest.aliases import redirect
from graders.sandbox.guest.code import Code
from graders.sandbox.guest.console import Stopped
from graders.sandbox.guest.deep.networks import new_network
from graders.sandbox.guest.learners.actions import plain_action
from graders.sandbox.guest.learners.handed_env import DescribedEnv, Outside
from graders.sandbox.guest.pausing import RESUME, pause

_SHORT_EPISODES = (7, 12, 3)  # these terminate. Every fourth episode reaches the time limit
_LEAST_EPISODES = 12
_STEPS_A_MESSAGE = 100  # so that a slow loop is not taken for an endless one
_MOST_NUMBERS = 300_000  # of the batches that are recorded


class Step(Struct, array_like=True):
    episode: int
    observation: list[float]
    action: int
    reward: float
    next_observation: list[float]
    terminated: bool
    truncated: bool


class Update(Struct, array_like=True):
    """One call of `update`. The second network is the target network or the baseline."""

    columns: list[list[list[float]]]  # of the batch, each with a list for each row. Empty for the later calls
    is_given_network: bool
    is_new_optimizer: bool
    is_new_second: bool
    shares_weights: bool
    network_step: float  # how far the call moved the weights
    second_step: float
    network_drift: float  # how far they had moved since the last call ended
    second_drift: float
    gap: float | None  # between the two networks' weights, if they have the same shapes
    # The second network's first output, for the observation and the next one, by the last step of an episode.
    end_values: dict[int, tuple[float, float]]


class Record(Struct):
    steps: list[Step]
    updates: list[Update]
    stepped_after: str  # "start", "termination" or "truncation", if it stepped where it should have reset


class Task(Struct):
    train: str
    network: str
    update: str
    places: tuple[int, int]  # of the optimizer and the batch among the parameters of `update`, after the two networks
    outside: bytes
    budget: int
    enough_updates: int


class _Over(BaseException):
    """Enough has been seen."""


def watch(code: Code, task: Task) -> Record | None:
    """Now and then it answers None, and waits for `go_on`."""
    watcher = _Watcher(code, task)
    with suppress(_Over):
        watcher.run()
    return watcher.record


def go_on(_: Code) -> Record | None:
    return RESUME  # type: ignore[no-any-return]


class _ScriptedEnv(DescribedEnv):
    def __init__(self, outside: Outside, record: Record, before_step: Callable[[], None]) -> None:
        super().__init__(outside, seed=0)
        assert outside.spec.max_episode_steps
        self._outside = outside
        self._limit = outside.spec.max_episode_steps
        self._record = record
        self._before_step = before_step
        self._random = np.random.default_rng(0)
        self._observation: list[float] = []
        self._ended = "start"
        self._ends = 0
        self._episode = -1
        self._age = 0

    def reset(self, *, seed: int | None = None, options: Any = None) -> Any:  # type: ignore[override]
        gymnasium.Env.reset(self, seed=seed)
        self._episode += 1
        self._age = 0
        self._ended = ""
        return self._observe(), {}

    def step(self, action: Any) -> Any:
        if self._ended:
            self._record.stepped_after = self._ended
            raise _Over
        self._before_step()
        taken = plain_action(action, self._outside.action_space)
        assert isinstance(taken, int)
        self._age += 1
        lengths = [*(min(length, self._limit - 1) for length in _SHORT_EPISODES), None]
        terminated = self._age == lengths[self._ends % len(lengths)]
        truncated = self._age == self._limit
        if terminated or truncated:
            self._ended = "termination" if terminated else "truncation"
            self._ends += 1
        before = self._observation
        after = self._observe()
        reward = float(np.float32(self._random.uniform(-0.9, 0.9)))
        self._record.steps.append(Step(self._episode, before, taken, reward, self._observation, terminated, truncated))
        return after, reward, terminated, truncated, {}

    def _observe(self) -> Any:
        observation = self._random.uniform(-0.2, 0.2, self._outside.observation_space.shape).astype(np.float32)
        self._observation = observation.tolist()
        return observation


class _Watcher:
    def __init__(self, code: Code, task: Task) -> None:
        self.record = Record([], [], "")
        self._code = code
        self._task = task
        outside = pickle.loads(task.outside)
        self._env = _ScriptedEnv(outside, self.record, self._before_step)
        self._network = new_network(code, task.network, outside.observation_space.shape[0], int(outside.action_space.n))
        self._update = code.find(task.update)
        self._last_optimizer: Any = None
        self._last_second: Any = None
        self._last_weights: tuple[Any, Any] | None = None
        self._has_second_moved = False
        self._valued_steps = 0
        self._recorded_numbers = 0

    def run(self) -> None:
        train = self._code.find(self._task.train)
        redirect(self._code.loaded_modules(), self._update, self._watched_update)
        train(self._env, self._network, self._task.budget)

    def _before_step(self) -> None:
        steps = self.record.steps
        has_seen_enough = len(self.record.updates) >= self._task.enough_updates and self._has_second_moved
        if len(steps) >= self._task.budget or (has_seen_enough and steps[-1].episode >= _LEAST_EPISODES):
            raise _Over
        if len(steps) % _STEPS_A_MESSAGE == 0:
            pause(None)

    def _watched_update(self, *arguments: Any, **keywords: Any) -> Any:
        import torch

        given = list(inspect.signature(self._update).bind(*arguments, **keywords).arguments.values())
        if len(given) <= max(self._task.places):
            raise Stopped("answer", f"{self._task.train} calls {self._task.update} without all its parameters.")
        network, second, optimizer, batch = (given[place] for place in (0, 1, *self._task.places))
        if not isinstance(network, torch.nn.Module) or not isinstance(second, torch.nn.Module):
            kinds = f"a {type(network).__name__} and a {type(second).__name__}"
            raise Stopped("answer", f"{self._task.train} gave {self._task.update} {kinds}, in place of two networks.")
        columns = self._columns(batch)
        end_values = self._end_values(second)
        before = (_weights(network), _weights(second))
        result = self._update(*arguments, **keywords)
        after = (_weights(network), _weights(second))
        last = self._last_weights or before
        shared = {one.data_ptr() for one in network.parameters()} & {one.data_ptr() for one in second.parameters()}
        update = Update(
            columns,
            is_given_network=network is self._network,
            is_new_optimizer=optimizer is not self._last_optimizer,
            is_new_second=second is not self._last_second,
            shares_weights=bool(shared),
            network_step=_distance(before[0], after[0]) or 0,
            second_step=_distance(before[1], after[1]) or 0,
            network_drift=_distance(last[0], before[0]) or 0,
            second_drift=_distance(last[1], before[1]) or 0,
            gap=_distance(*before),
            end_values=end_values,
        )
        self.record.updates.append(update)
        self._has_second_moved |= bool(update.second_step or update.second_drift)
        self._last_optimizer = optimizer
        self._last_second = second
        self._last_weights = after
        if len(self.record.updates) >= 4 * self._task.budget:
            raise _Over
        if len(self.record.updates) % _STEPS_A_MESSAGE == 0:
            pause(None)
        return result

    def _columns(self, batch: Any) -> list[list[list[float]]]:
        import torch

        if self._recorded_numbers > _MOST_NUMBERS:
            return []
        try:
            columns = [torch.as_tensor(column).detach().double() for column in batch]
            self._recorded_numbers += sum(column.numel() for column in columns)
            return [column.reshape(len(column), -1).tolist() for column in columns]
        except (TypeError, ValueError, RuntimeError):
            what = f"{self._task.train} gave {self._task.update} a batch that is no tuple of tensors with rows."
            raise Stopped("answer", what) from None

    def _end_values(self, second: Any) -> dict[int, tuple[float, float]]:
        """For the episodes that have ended since the last update."""
        import torch

        values = {}
        for number in range(self._valued_steps, len(self.record.steps)):
            step = self.record.steps[number]
            if step.terminated or step.truncated:
                with torch.no_grad():
                    outputs = second(torch.tensor([step.observation, step.next_observation], dtype=torch.float32))
                before, after = outputs.reshape(2, -1)[:, 0].tolist()
                values[number] = (before, after)
        self._valued_steps = len(self.record.steps)
        return values


def _weights(network: Any) -> Any:
    import torch

    return torch.cat([torch.zeros(0), *(parameter.detach().flatten() for parameter in network.parameters())])


def _distance(one: Any, other: Any) -> float | None:
    return float((one - other).norm()) if one.shape == other.shape else None
