"""Dynamic programming: the best way to act in a world whose rules are known.

In every function, P[state][action] is a list of outcomes (probability, next_state, reward, terminated).
There are len(P) states and len(P[0]) actions, both numbered from 0.
"""

import numpy as np


def action_values(P, values, state, gamma):
    """Task 1: what each action is worth in this state, if the states are worth `values`. Shape: (actions,)."""
    return np.array([sum(p * (r + gamma * values[n] * (not d)) for p, n, r, d in P[state][a]) for a in range(len(P[0]))])


def greedy_policy(P, values, gamma):
    """Task 2: a best action for each state, if the states are worth `values`. Shape: (states,)."""
    return np.array([np.argmax(action_values(P, values, s, gamma)) for s in range(len(P))])


def evaluate_policy(P, policy, gamma, tolerance):
    """Task 3: what each state is worth to an agent that always takes policy[state]. Shape: (states,)."""
    n = len(P)
    T, R = np.zeros((n, n)), np.zeros(n)
    for s in range(n):
        for p, s2, r, done in P[s][policy[s]]:
            R[s] += p * r
            if not done:
                T[s, s2] = p
    return np.linalg.inv(np.eye(n) - gamma * T) @ R


def policy_iteration(P, policy, gamma, tolerance):
    """Task 4: evaluate and improve this policy until it stays the same.

    Return (values, policies): the last policy's values, and a list of every policy on the way, from this one on.
    """
    ps = [policy]
    while len(ps) < 2 or not np.array_equal(*ps[-2:]):
        v = evaluate_policy(P, ps[-1], gamma, tolerance)
        ps.append(greedy_policy(P, v, gamma))
    return v, ps


def value_iteration(P, gamma, tolerance):
    """Task 5: return (values, policy), the optimal values and a policy that earns them. Each has shape (states,)."""
    v = [0] * len(P)
    while True:
        before = v[:]
        for s in reversed(range(len(P))):
            v[s] = max(action_values(P, v, s, gamma))
        if all(abs(x - y) < tolerance for x, y in zip(v, before)):
            return v, greedy_policy(P, v, gamma)


if __name__ == "__main__":
    import gymnasium

    lake = gymnasium.make("FrozenLake-v1").unwrapped.P
    lake_values, lake_policy = value_iteration(lake, gamma=0.95, tolerance=1e-6)
    print(np.reshape(lake_values, (4, 4)).round(3))
    print(np.reshape(["←↓→↑"[int(action)] for action in lake_policy], (4, 4)))
