"""The methods that stand in for a student's. See graders/checks/textbook.py."""

from typing import Any


def perform_action(self: "Any", action: int) -> None:
    self.left_engine.set_bursting(action == 0)
    self.right_engine.set_bursting(action == 1)
    self.middle_engine.set_bursting(action == 3)


def update(self: "Any", state: "Any", action: int, reward: float, new_state: "Any") -> None:
    key = state, action
    table = self.q_table
    constant = max(getattr(self, "LEARNING_RATE_CONSTANT", 10), 1)
    n = self.n_table[key] = self.n_table.get(key, 0) + 1
    best = max([table[new_state, a] for a in range(self.NUM_ACTIONS) if (new_state, a) in table], default=0.0)
    old = table.get(key, 0.0)
    table[key] = old + constant / (constant + n) * (reward + self.GAMMA_DISCOUNT_FACTOR * best - old)


def select_action(self: "Any", state: "Any") -> int:
    import random

    if getattr(self, "explore", True) and random.random() < self.explore_chance:
        return random.randrange(self.NUM_ACTIONS)
    row = [self.q_table.get((state, action), 0.0) for action in range(self.NUM_ACTIONS)]
    return row.index(max(row))
