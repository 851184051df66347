"""Tabular Q-learning agent. The state space is in states.py and the decay in schedules.py."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum

from schedules import HalfLife
from states import State

from environments.cartpole.script import main


class Push(IntEnum):
    LEFT = 0
    RIGHT = 1


Table = dict[State, dict[Push, float]]

GAMMA: float = 0.99
learning_rate = HalfLife(start=0.5, end=0.04, episodes=170)
exploration_rate = HalfLife(start=1.0, end=0.005, episodes=80)


def new_table() -> Table:
    return defaultdict(lambda: dict.fromkeys(Push, 0.0))


def shape_reward(observation: Sequence[float], reward: float, terminated: bool) -> float:
    return reward


def discretize(observation: Sequence[float]) -> State:
    return State.observe(*observation)


def select(q: Table, state: State) -> Push:
    """Return a best action, breaking ties at random."""
    values = q[state]
    best = max(values.values())
    return random.choice([push for push, value in values.items() if value == best])


def choose_action(q: Table, state: State, epsilon: float) -> Push:
    return random.choice(list(Push)) if random.random() < epsilon else select(q, state)


def update(
    q: Table, state: State, action: Push, reward: float, next_state: State, terminated: bool, alpha: float, gamma: float
) -> None:
    future = 0.0 if terminated else max(q[next_state].values())
    q[state][action] += alpha * (reward + gamma * future - q[state][action])


if __name__ == "__main__":
    main(globals())
