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
    return [max((q, a) for a, q in enumerate(action_values(P, values, s, gamma)))[1] for s in range(len(P))]


def evaluate_policy(P, policy, gamma, tolerance):
    """Task 3: what each state is worth to an agent that always takes policy[state]. Shape: (states,)."""
    v = [0] * len(P)
    changed = True
    while changed:
        changed = False
        for s in reversed(range(len(P))):
            new = action_values(P, v, s, gamma)[policy[s]]
            if abs(new - v[s]) >= tolerance:
                changed = True
            v[s] = new
    return v


def policy_iteration(P, policy, gamma, tolerance):
    """Task 4: evaluate and improve this policy until it stays the same.

    Return (values, policies): the last policy's values, and a list of every policy on the way, from this one on.
    """
    trail = []
    policy = list(policy)
    while not trail or trail[-1] != policy:
        trail.append(policy)
        v = evaluate_policy(P, policy, gamma, tolerance)
        policy = list(greedy_policy(P, v, gamma))
    return v, trail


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
