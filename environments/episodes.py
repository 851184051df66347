"""Playing and learning episodes with a table. Starters, `train`, `play` and the grader share these loops."""

import math
import reprlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from types import SimpleNamespace
from typing import Any, Self

Step = Callable[[Any, int], tuple[Any, float, bool]]
Moment = tuple[int, Any, float, bool]  # an action, and what `Step` made of it

_NO_STARTS = Random(0)


@dataclass(frozen=True)
class World:
    """A world whose whole state is its observation."""

    start: Callable[[Random], Any]
    step: Step  # (observation, action) -> (observation, reward, terminated)
    actions: int
    max_steps: int

    def with_meanings(self, meanings: Sequence[int]) -> Self:
        """The same world, where each action does what `meanings[action]` did."""
        if list(meanings) == list(range(self.actions)):
            return self
        step = self.step
        return replace(self, step=lambda observation, action: step(observation, meanings[action]))


class Streak:
    """The best average length over 100 episodes in a row. Episodes not yet played count as 0."""

    EPISODES = 100

    def __init__(self) -> None:
        self.lengths: list[int] = []
        self.best, self.best_episodes = 0.0, range(0)
        self._total = 0

    def add(self, length: int) -> None:
        self.lengths.append(length)
        self._total += length - (self.lengths[-self.EPISODES - 1] if len(self.lengths) > self.EPISODES else 0)
        if (average := self._total / self.EPISODES) > self.best:
            self.best, self.best_episodes = average, range(len(self.lengths))[-self.EPISODES :]

    @property
    def recent(self) -> float:
        return self._total / min(len(self.lengths), self.EPISODES)


class BadAnswer(ValueError):
    """A student's function returned something that the lab cannot use."""

    def __init__(self, function: str, value: object, expected: str) -> None:
        super().__init__(f"{function} gave {reprlib.repr(value)}, but it must give {expected}.")


def as_action(choice: Any, actions: int, function: str) -> int:
    """The plain integer that a choice stands for; NumPy's integers and booleans are fine."""
    try:
        return {action: action for action in range(actions)}[choice]
    except (KeyError, TypeError):
        raise BadAnswer(function, choice, f"an action: a whole number from 0 to {actions - 1}") from None


def as_number(value: Any, function: str, *, finite: bool = False) -> float:
    if not hasattr(value, "__float__") or getattr(value, "size", 1) != 1 or (finite and not math.isfinite(value)):
        raise BadAnswer(function, value, "a finite number" if finite else "a number")
    return float(value)


def learn(
    world: World, agent: Any, q: Any, starts: Random, budget: int, log: bytearray, first_episode: int = 0
) -> Iterator[int]:
    """Train for at most `budget` steps, yielding each finished episode's length. Actions are added to `log`.

    `agent` is anything with the names of the CartPole starter, such as that module itself.
    """
    step, record, gamma = world.step, log.append, agent.GAMMA
    discretize, choose, shape, update = (
        agent.discretize,
        agent.choose_action,
        agent.shape_reward,
        agent.update,
    )
    for episode in count(first_episode):
        alpha, epsilon = agent.learning_rate(episode), agent.exploration_rate(episode)
        as_number(alpha, "learning_rate", finite=True)
        as_number(epsilon, "exploration_rate", finite=True)
        observation = world.start(starts)
        state = discretize(observation)
        length, terminated, actions = 0, False, world.actions
        for length in range(1, min(world.max_steps, budget) + 1):  # noqa: B007
            action = choose(q, state, epsilon)
            if action.__class__ is not int or not 0 <= action < actions:
                action = as_action(action, actions, "choose_action")
            record(action)
            observation, reward, terminated = step(observation, action)
            next_state = discretize(observation)
            update(q, state, action, shape(observation, reward, terminated), next_state, terminated, alpha, gamma)
            if terminated:
                break
            state = next_state
        if not terminated and length < world.max_steps:
            return
        budget -= length
        yield length


def learn_from_record(agent: Any, q: Any, actions: int, start: Any, steps: list[Moment], episode: int) -> None:
    """Learn from an episode that has already been played. Q-learning does not mind who chose the actions."""
    choices, outcomes = (step[0] for step in steps), (step[1:] for step in steps)
    world = World(lambda _: start, lambda *_: next(outcomes), actions, len(steps))
    follower = SimpleNamespace(**{**vars(agent), "choose_action": lambda *_: next(choices)})
    next(learn(world, follower, q, _NO_STARTS, len(steps), bytearray(), episode), None)


def exploit(world: World, agent: Any, q: Any, starts: Random, log: bytearray) -> Iterator[int]:
    """Play episode after episode with the agent's best actions and no learning, yielding their lengths."""
    step, record, actions = world.step, log.append, world.actions
    discretize, select = agent.discretize, agent.select
    while True:
        observation, before = world.start(starts), len(log)
        for _ in range(world.max_steps):
            action = select(q, discretize(observation))
            if action.__class__ is not int or not 0 <= action < actions:
                action = as_action(action, actions, "select")
            record(action)
            observation, _, terminated = step(observation, action)
            if terminated:
                break
        yield len(log) - before


def is_episode(world: World, start: Any, actions: bytes) -> bool:
    """Whether these actions, from this start, really last until an episode's end and no further."""
    step, observation = world.step, start
    for action in actions[:-1]:
        observation, _, terminated = step(observation, action)
        if terminated:
            return False
    return len(actions) == world.max_steps or step(observation, actions[-1])[2]


def observations(world: World, starts: Random, log: bytes | bytearray) -> Iterator[list[Any]]:
    """For each finished episode in a log of actions: everything observed in it, the start included."""
    episode = [world.start(starts)]
    for action in log:
        observation, _, terminated = world.step(episode[-1], action)
        episode.append(observation)
        if terminated or len(episode) > world.max_steps:
            yield episode
            episode = [world.start(starts)]
