"""Dynamic programming: the best way to act in a world whose rules are known.

In every function, P[state][action] is a list of outcomes (probability, next_state, reward, terminated).
There are len(P) states and len(P[0]) actions, both numbered from 0.
"""

import numpy as np

SWEEPS = {"value": 0}


def action_values(P, values, state, gamma):
    """Task 1: what each action is worth in this state, if the states are worth `values`. Shape: (actions,)."""
    return np.array([sum(p * (r + gamma * values[n] * (not d)) for p, n, r, d in P[state][a]) for a in range(len(P[0]))])


def greedy_policy(P, values, gamma):
    """Task 2: a best action for each state, if the states are worth `values`. Shape: (states,)."""
    return np.array([np.argmax(action_values(P, values, s, gamma)) for s in range(len(P))])


def evaluate_policy(P, policy, gamma, tolerance):
    """Task 3: what each state is worth to an agent that always takes policy[state]. Shape: (states,)."""
    values = np.zeros(len(P))
    while True:
        new = np.array([action_values(P, values, s, gamma)[policy[s]] for s in range(len(P))])
        delta = np.max(new - values)
        values = new
        if delta < tolerance:
            return values


def policy_iteration(P, policy, gamma, tolerance):
    """Task 4: evaluate and improve this policy until it stays the same.

    Return (values, policies): the last policy's values, and a list of every policy on the way, from this one on.
    """
    seen, policies = set(), []
    while tuple(policy) not in seen:
        seen.add(tuple(policy))
        policies.append(np.array(policy))
        values = evaluate_policy(P, policy, gamma, tolerance)
        policy = greedy_policy(P, values, gamma)
    return values, policies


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
