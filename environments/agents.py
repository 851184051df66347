"""The parts of a tabular agent that starters give, for students who have deleted them."""

from collections import defaultdict
from typing import Any


def empty_table(actions: int) -> defaultdict[Any, list[float]]:
    return defaultdict(lambda: [0.0] * actions)


def with_given(agent: Any, actions: int, **given: Any) -> Any:
    """The same agent, with `new_table` and these other names wherever it has none of its own."""
    for name, value in {"new_table": lambda: empty_table(actions), **given}.items():
        vars(agent).setdefault(name, value)
    return agent


def unshaped(observation: Any, reward: float, terminated: bool) -> float:
    return reward


def known_values(q: Any, state: Any, actions: int) -> list[float | None]:
    """A state's values for showing, with None for those that are not in the table. It creates no row."""
    if isinstance(q, dict) and state not in q:
        return [None if (value := q.get((state, action))) is None else float(value) for action in range(actions)]
    row = q[state]
    values = [row.get(action) if isinstance(row, dict) else row[action] for action in range(actions)]
    return [None if value is None else float(value) for value in values]
