from __future__ import annotations
import random
from fencing import Move, QTable, View
from environments.duel.script import main
ACTIONS = tuple(Move)
GAMMA = 0.9


def new_table() -> QTable:
    return QTable()


def learning_rate(bout: int) -> float:
    return max(0.02, 0.3 * 0.997**bout)


def exploration_rate(bout: int) -> float:
    return max(0.45, 0.996**bout)


def encode(distance: int, pose: int) -> View:
    return View(distance, pose)


def reward(outcome: str, distance: int) -> float:
    match outcome:
        case "won":
            return 5.0
        case "lost":
            return -5.0
    return 0.0


def select(q: QTable, state: View) -> Move:
    return max(Move, key=lambda m: q.value(state, m))


def choose_action(q, state, epsilon):
    return select(q, state) if random.random() >= epsilon else random.choice(ACTIONS)


def update(q, state, action, reward, next_state, terminated, alpha, gamma) -> None:
    future = 0.0 if terminated else q.value(next_state, select(q, next_state))
    q.nudge(state, action, reward + gamma * future, alpha)

if __name__ == "__main__":
    main(globals())
