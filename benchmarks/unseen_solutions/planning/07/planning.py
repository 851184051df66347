"""Dynamic programming: the best way to act in a world whose rules are known.

In every function, P[state][action] is a list of outcomes (probability, next_state, reward, terminated).
There are len(P) states and len(P[0]) actions, both numbered from 0.
"""

import numpy as np

SWEEPS = {"evaluation": 0, "value": 0}  # for question 1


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
    v = np.zeros(len(P))
    while True:
        SWEEPS["evaluation"] += 1
        new = np.array([action_values(P, v, s, gamma)[int(a)] for s, a in enumerate(policy)])
        if np.allclose(new, v, rtol=0, atol=tolerance):
            return new.astype(np.float32)
        v = new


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
    v = np.zeros(len(P))
    while True:
        SWEEPS["value"] += 1
        Q = np.array([action_values(P, v, s, gamma) for s in range(len(P))])
        gap, v = np.abs(Q.max(1) - v).max(), Q.max(1)
        if gap < tolerance:
            return v.astype(np.float32), Q.argmax(1)


if __name__ == "__main__":
    import gymnasium

    lake = gymnasium.make("FrozenLake-v1").unwrapped.P
    lake_values, lake_policy = value_iteration(lake, gamma=0.95, tolerance=1e-6)
    print(np.reshape(lake_values, (4, 4)).round(3))
    print(np.reshape(["←↓→↑"[int(action)] for action in lake_policy], (4, 4)))
