import random
from typing import Dict, List
from environments.duel.script import main
ACTIONS = (0, 1, 2, 3, 4)
GAMMA: float = 0.9
Q = Dict[bytes, List[float]]


def new_table() -> Q:
    return {encode(d, p): [0.0] * 5 for d in range(1, 9) for p in range(5)}


def learning_rate(bout: int) -> float:
    return max(0.02, 0.3 * 0.997**bout)


def exploration_rate(bout: int) -> float:
    return max(0.5, 0.998**bout)


def encode(distance: int, pose: int) -> bytes:
    return bytes([distance, pose])


def reward(outcome: str, distance: int) -> float:
    return {"won": 1.0, "lost": -0.8}.get(outcome, 0.0)


def select(q: Q, state: bytes) -> int:
    return max(enumerate(q[state]), key=lambda e: e[1])[0]


def choose_action(q: Q, state: bytes, epsilon: float) -> int:
    return random.choice(ACTIONS if random.random() < epsilon else [select(q, state)])


def update(q: Q, state, action, reward, next_state, terminated, alpha, gamma) -> None:
    q[state][action] *= 1 - alpha
    future = 0.0 if terminated else max(q[next_state])
    q[state][action] += alpha * (reward + gamma * future)

if __name__ == "__main__":
    main(globals())
