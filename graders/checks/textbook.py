"""The textbook's functions, which stand in for a student's that failed their checks.

Each is sent into the sandbox by itself, as source, and runs among the student's own names. So each has its own
imports, and calls its neighbours by name. A lab with other signatures has a textbook.py of its own.
"""

from typing import Any


def select(q: "Any", state: "Any") -> int:
    import random

    row = list(q[state])
    best = max(row)
    if row.count(best) > 1:  # always taking the first would hardly explore where rewards are rare
        return random.choice([action for action, value in enumerate(row) if value == best])
    return row.index(best)


def choose_action(q: "Any", state: "Any", epsilon: float) -> int:
    import random

    return random.randrange(len(q[state])) if random.random() < epsilon else select(q, state)


def update(
    q: "Any",
    state: "Any",
    action: int,
    reward: float,
    next_state: "Any",
    terminated: bool,
    alpha: float,
    gamma: float,
) -> None:
    if not terminated:
        row = q[next_state]
        reward = reward + gamma * max([row[index] for index in range(len(row))])
    q[state][action] += alpha * (reward - q[state][action])


def sarsa_update(
    q: "Any",
    state: "Any",
    action: int,
    reward: float,
    next_state: "Any",
    next_action: int,
    terminated: bool,
    alpha: float,
    gamma: float,
) -> None:
    if not terminated:
        reward = reward + gamma * q[next_state][next_action]
    q[state][action] += alpha * (reward - q[state][action])
