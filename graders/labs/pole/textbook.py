"""The functions that stand in for a student's. See graders/checks/textbook.py."""

from typing import Any

# The student's own, among which these functions run.
GAMMA: float
state_number: Any


def state_count(design: "Any") -> int:
    """The student's design may have any form, so this looks for the highest number at the ends of the ranges."""
    from itertools import product

    ends = [(-limit, 0.0, limit) for limit in (16.0, 40.0, 1.8, 12.0)]
    return 1 + max(int(state_number(corner, design)) for corner in product(*ends))  # noqa: F821


def update(
    q: "Any", visits: "Any", state: int, action: int, reward: float, next_state: int, failed: bool, gamma: float
) -> None:
    counts = visits[state]
    counts[action] += 1
    if not failed:
        reward = reward + gamma * max(q[next_state])
    q[state][action] += (reward - q[state][action]) / (1 + counts[action])


def select(q: "Any", state: int) -> int:
    row = list(q[state])
    return row.index(max(row))


def choose_action(q: "Any", state: int, p: float) -> int:
    import random

    return select(q, state) if random.random() < p else random.randrange(len(q[state]))


def train_game(world: "Any", q: "Any", visits: "Any", design: "Any", p: float) -> None:
    from environments.pole.physics import MAX_STEPS

    state = state_number(world.reset(), design)  # noqa: F821
    for _ in range(MAX_STEPS):
        action = choose_action(q, state, p)
        observation, reward, failed = world.step(action)
        before, state = state, state_number(observation, design)  # noqa: F821
        update(q, visits, before, action, reward, state, failed, GAMMA)  # noqa: F821
        if failed:
            return
