"""Dynamic programming: the best way to act in a world whose rules are known.

In every function, P[state][action] is a list of outcomes (probability, next_state, reward, terminated).
There are len(P) states and len(P[0]) actions, both numbered from 0.
"""

import numpy as np


def action_values(P, values, state, gamma):
    """Task 1: what each action is worth in this state, if the states are worth `values`. Shape: (actions,)."""
    out = []
    for a in range(len(P[state])):
        total = 0
        for p, s2, r, done in P[state][a]:
            total += p * (r if done else r + gamma * values[s2])
        out.append(total)
    return out


def greedy_policy(P, values, gamma):
    """Task 2: a best action for each state, if the states are worth `values`. Shape: (states,)."""
    def best(s):
        q = action_values(P, values, s, gamma)
        return max(range(len(q)), key=q.__getitem__)

    return np.fromiter(map(best, range(len(P))), dtype=np.int32)


def evaluate_policy(P, policy, gamma, tolerance):
    """Task 3: what each state is worth to an agent that always takes policy[state]. Shape: (states,)."""
    return _fix(lambda v, s: action_values(P, v, s, gamma)[policy[s]], len(P), tolerance)


def _fix(f, n, tol):
    v = np.zeros(n)
    while np.abs((w := np.array([f(v, s) for s in range(n)])) - v).max() >= tol:
        v = w
    return w


def policy_iteration(P, policy, gamma, tolerance):
    """Task 4: evaluate and improve this policy until it stays the same.

    Return (values, policies): the last policy's values, and a list of every policy on the way, from this one on.
    """
    v = evaluate_policy(P, policy, gamma, tolerance)
    better = greedy_policy(P, v, gamma)
    if list(better) == list(policy):
        return v, [policy]
    v, rest = policy_iteration(P, better, gamma, tolerance)
    return v, [policy] + rest


def value_iteration(P, gamma, tolerance):
    """Task 5: return (values, policy), the optimal values and a policy that earns them. Each has shape (states,)."""
    values = np.zeros(len(P))
    while True:
        old = values
        for s in range(len(P)):
            values[s] = max(action_values(P, old, s, gamma))
        if np.max(np.abs(values - old)) < tolerance:
            return values, greedy_policy(P, values, gamma)


if __name__ == "__main__":
    import gymnasium

    lake = gymnasium.make("FrozenLake-v1").unwrapped.P
    lake_values, lake_policy = value_iteration(lake, gamma=0.95, tolerance=1e-6)
    print(np.reshape(lake_values, (4, 4)).round(3))
    print(np.reshape(["←↓→↑"[int(action)] for action in lake_policy], (4, 4)))
