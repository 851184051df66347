"""Turns what student code chose into a plain action, and says what that does in the world."""

from typing import Any

import numpy as np
from gymnasium.spaces import Box, Discrete

from environments.episodes import BadAnswer

Action = int | list[float]  # a continuous one is flat
ActionSpace = Discrete | Box


def plain_action(choice: Any, space: ActionSpace) -> Action:
    """Raises BadAnswer unless it is an action. A continuous one may be out of range: the world clips it."""
    if isinstance(space, Discrete):
        return _discrete(choice, int(space.start), int(space.n))
    numbers = as_numbers(choice)
    expected = f"an action: an array of shape {space.shape}"
    if numbers is None:
        raise BadAnswer("Your code", choice, expected)
    if numbers.shape != space.shape:
        raise BadAnswer("Your code", numbers.tolist(), f"{expected}, not of shape {numbers.shape}")
    if not np.isfinite(numbers).all():
        raise BadAnswer("Your code", numbers.tolist(), "an action of finite numbers")
    flat: list[float] = numbers.ravel().tolist()
    return flat


def is_action(action: Action, space: ActionSpace) -> bool:
    """Whether `plain_action` could have given this."""
    if isinstance(space, Discrete):
        return isinstance(action, int) and 0 <= action - int(space.start) < int(space.n)
    return isinstance(action, list) and len(action) == space.low.size and bool(np.isfinite(action).all())


def in_the_world(action: Action, space: ActionSpace, turn: int) -> Any:
    """Discrete actions move on by `turn` places. Continuous ones are mirrored if it is odd."""
    if isinstance(space, Discrete):
        assert isinstance(action, int)
        first = int(space.start)
        return first + (action - first + turn) % int(space.n)
    numbers = np.reshape(action, space.shape).clip(space.low, space.high)
    if turn % 2:
        numbers = _mirrored(numbers, space)
    return numbers.astype(space.dtype)


def as_numbers(value: Any) -> np.ndarray[Any, Any] | None:
    """A number, list, array or tensor as an array of floats. None for anything else."""
    try:
        array = np.asarray(value.tolist() if hasattr(value, "tolist") else value)
    except (TypeError, ValueError, RuntimeError):
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def _discrete(choice: Any, first: int, count: int) -> int:
    if type(choice) is int and first <= choice < first + count:
        return choice
    numbers = as_numbers(choice)
    if numbers is None or numbers.size != 1 or numbers.item() not in range(first, first + count):
        raise BadAnswer("Your code", choice, f"an action: a whole number from {first} to {first + count - 1}")
    return int(numbers.item())


def _mirrored(numbers: np.ndarray[Any, Any], space: Box) -> np.ndarray[Any, Any]:
    """About the middle of each range, or about 0 where it has no ends. A range with one end has no mirror image."""
    is_closed = space.bounded_below & space.bounded_above
    ends = np.where(is_closed, space.low, 0) + np.where(is_closed, space.high, 0)
    return np.where(space.bounded_below == space.bounded_above, ends - numbers, numbers)
