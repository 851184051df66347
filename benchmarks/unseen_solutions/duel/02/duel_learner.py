import numpy as np
from environments.duel.script import main
ACTIONS = tuple(range(5))
GAMMA = 0.92
rng = np.random.default_rng()


def new_table() -> np.ndarray:
    return np.zeros((8, 5, 5), dtype=np.float32)


def learning_rate(bout: int) -> float:
    return np.interp(bout, [0, 1000], [0.3, 0.02])


def exploration_rate(bout: int) -> float:
    return np.clip(1 - bout / 500, 0.4, 1)


def encode(distance: int, pose: int):
    return distance - 1, pose


def reward(outcome: str, distance: int):
    return np.float32(outcome == "won") - np.float32(outcome == "lost")


def select(q, state):
    return rng.choice(np.flatnonzero(q[state] == q[state].max()))


def choose_action(q, state, epsilon):
    probs = np.full(5, epsilon / 5)
    probs[select(q, state)] += 1 - epsilon
    return rng.choice(5, p=probs)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    q[(*state, action)] += alpha * (reward + gamma * q[next_state].max() * (not terminated) - q[(*state, action)])

if __name__ == "__main__":
    main(globals())
