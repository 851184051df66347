"""Dynamic programming: the best way to act in a world whose rules are known.

In every function, P[state][action] is a list of outcomes (probability, next_state, reward, terminated).
There are len(P) states and len(P[0]) actions, both numbered from 0.
"""

import numpy as np
from typing import NamedTuple

Model = dict[int, dict[int, list[tuple[float, int, float, bool]]]]


class Solution(NamedTuple):
    values: np.ndarray
    policy: np.ndarray


def action_values(P: Model, values: np.ndarray, state: int, gamma: float) -> np.ndarray:
    result = np.empty(len(P[state]))
    for action, outcomes in P[state].items():
        p, nxt, r, done = map(np.array, zip(*outcomes))
        result[action] = p @ (r + gamma * np.where(done, 0.0, np.asarray(values)[nxt]))
    return result


def greedy_policy(P: Model, values: np.ndarray, gamma: float) -> np.ndarray:
    q = np.stack([action_values(P, values, s, gamma) for s in range(len(P))])
    return (q >= q.max(axis=1, keepdims=True) - 1e-10).argmax(axis=1)


def evaluate_policy(P: Model, policy: np.ndarray, gamma: float, tolerance: float) -> np.ndarray:
    """Solves (I - gamma T) v = r exactly."""
    A, b = np.eye(len(P)), np.zeros(len(P))
    for s, a in enumerate(policy):
        for p, nxt, r, done in P[s][a]:
            b[s] += p * r
            if not done:
                A[s, nxt] -= gamma * p
    return np.linalg.solve(A, b)


def policy_iteration(P: Model, policy: np.ndarray, gamma: float, tolerance: float) -> tuple[np.ndarray, list]:
    history = [np.array(policy)]
    while True:
        values = evaluate_policy(P, history[-1], gamma, tolerance)
        improved = greedy_policy(P, values, gamma)
        if np.array_equal(improved, history[-1]):
            return values, history
        history.append(improved)


def value_iteration(P: Model, gamma: float, tolerance: float) -> Solution:
    values, change = np.zeros(len(P)), np.inf
    while change >= tolerance:
        updated = np.array([np.max(action_values(P, values, s, gamma)) for s in range(len(P))])
        change, values = np.linalg.norm(updated - values, np.inf), updated
    return Solution(values, greedy_policy(P, values, gamma))


if __name__ == "__main__":
    import gymnasium

    lake = gymnasium.make("FrozenLake-v1").unwrapped.P
    lake_values, lake_policy = value_iteration(lake, gamma=0.95, tolerance=1e-6)
    print(np.reshape(lake_values, (4, 4)).round(3))
    print(np.reshape(["←↓→↑"[int(action)] for action in lake_policy], (4, 4)))
