"""Tabular Q-learning (Sutton & Barto, section 6.5)."""

from __future__ import annotations

from collections import defaultdict
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

QTable: TypeAlias = defaultdict[int, NDArray[np.float64]]
ACTIONS: Final = range(4)
GAMMA: Final[float] = 0.99
_rng = np.random.default_rng()


def new_table() -> QTable:
    return defaultdict(lambda: np.zeros(len(ACTIONS)))


def discretize(observation: int) -> int:
    return int(observation)


def select(q: QTable, state: int) -> int:
    """Return a greedy action, with ties broken uniformly."""
    values = np.asarray(q[state])
    return _rng.choice(np.flatnonzero(values == values.max()))


def choose_action(q: QTable, state: int, epsilon: float) -> int:
    if _rng.random() >= epsilon:
        return select(q, state)
    return _rng.integers(len(ACTIONS))


def update(q: QTable, state: int, action: int, reward: float, next_state: int,
           terminated: bool, alpha: float, gamma: float) -> None:
    bootstrap = 0.0 if terminated else np.max(q[next_state])
    q[state][action] += alpha * (reward + gamma * bootstrap - q[state][action])


def learning_rate(progress: float) -> float:
    return 0.2 + 0.7 * np.exp(-1.5 * progress)


def exploration_rate(progress: float) -> float:
    return 0.02 + 0.98 * np.exp(-6 * progress)
