"""The parts of a CartPole agent that the starter gives, for students who have deleted them."""

from collections import defaultdict
from typing import Any


def new_table() -> defaultdict[Any, list[float]]:
    return defaultdict(lambda: [0.0, 0.0])


def completed(agent: Any) -> Any:
    vars(agent).setdefault("new_table", new_table)
    vars(agent).setdefault("shape_reward", lambda observation, reward, terminated: reward)
    return agent
