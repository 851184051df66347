"""The short histories that an agent is fed, and the cases that a rule is asked about."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graders.sandbox.guest.learners.hooks import Step

Values = NDArray[np.float64]


@dataclass(frozen=True)
class Trial:
    """A new agent is made with these settings, its values are set to `start`, and it is fed these steps."""

    settings: dict[str, Any]
    start: Values
    steps: list[Step]

    def without_time_limits(self) -> "Trial":
        """An episode that was cut off terminates instead."""
        steps = [
            step._replace(terminated=True, truncated=False, next_action=None) if step.truncated else step
            for step in self.steps
        ]
        return replace(self, steps=steps)


@dataclass(frozen=True)
class Case:
    """What a rule is told: the agent's settings, and all that it has been fed so far."""

    settings: SimpleNamespace
    steps: list[Step]
    # A rule that draws at random calls this with its options. It is run once for every way that the draws can fall.
    pick: Callable[[Sequence[Any]], Any] = field(default=lambda options: options[0], repr=False)

    @property
    def step(self) -> Step:
        """The newest."""
        return self.steps[-1]

    @property
    def episodes(self) -> list[list[Step]]:
        """The last one may still be going on."""
        episodes: list[list[Step]] = [[]]
        for step in self.steps[:-1]:
            episodes[-1].append(step)
            if step.done:
                episodes.append([])
        episodes[-1].append(self.step)
        return episodes


@dataclass(frozen=True)
class _Level:
    states: int
    actions: int
    longest: int  # in steps
    numbers: Sequence[float]  # for values and rewards
    trials: int


# The small, round trials make readable examples. On the last level, no two formulas agree by coincidence.
_LEVELS = (
    _Level(states=2, actions=2, longest=6, numbers=(0, 1, 2, 4), trials=24),
    _Level(states=2, actions=3, longest=5, numbers=(0, 2, 2, -2, -4), trials=20),
    _Level(states=3, actions=2, longest=9, numbers=[sixteenths / 16 for sixteenths in range(-160, 160)], trials=10),
    _Level(states=4, actions=5, longest=6, numbers=[sixteenths / 16 for sixteenths in range(-160, 60)], trials=10),
)


def table_trials(*, from_zero: bool = False, tables: int = 1, **choices: Sequence[Any]) -> list[Trial]:
    """Trials for an agent with a value for each state and action, simplest first. Every student gets the same.

    Each keyword is a setting, with the values to try, the plainest first. `states` and `actions` are settings too.
    With several `tables`, as in double Q-learning, the values have the shape (tables, states, actions).
    """
    random = Random(0)
    trials = []
    for level in _LEVELS:
        shape = (level.states, level.actions) if tables == 1 else (tables, level.states, level.actions)
        for index in range(level.trials):
            is_plain = level is _LEVELS[0] and index < level.trials // 2
            settings = {name: values[0] if is_plain else random.choice(values) for name, values in choices.items()}
            settings |= {"states": level.states, "actions": level.actions}
            drawn = random.choices([0] if from_zero else level.numbers, k=math.prod(shape))
            start = np.array(drawn, dtype=float).reshape(shape)
            length = 1 + index % level.longest if level is _LEVELS[0] else level.longest
            trials.append(Trial(settings, start, _steps(random, level, length)))
    return trials


def _steps(random: Random, level: _Level, length: int) -> list[Step]:
    """Whole episodes. A state that ends one also occurs in the middle of others, so its values are not 0."""
    steps = []
    state = random.randrange(level.states)
    action = random.randrange(level.actions)
    for index in range(length):
        is_done = index == length - 1 or random.random() < 0.25
        is_terminated = is_done and random.random() < 0.6
        next_state = random.randrange(level.states)
        next_action = random.randrange(level.actions)
        steps.append(
            Step(
                observation=state,
                action=action,
                reward=float(random.choice(level.numbers)),
                next_observation=next_state,
                terminated=is_terminated,
                truncated=is_done and not is_terminated,
                next_action=None if is_terminated else next_action,
            )
        )
        state = random.randrange(level.states) if is_done else next_state
        action = next_action
    return steps
