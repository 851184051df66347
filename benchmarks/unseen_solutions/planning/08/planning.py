"""Dynamic programming: the best way to act in a world whose rules are known.

In every function, P[state][action] is a list of outcomes (probability, next_state, reward, terminated).
There are len(P) states and len(P[0]) actions, both numbered from 0.
"""

import numpy as np

MAX_SWEEPS = 100_000


def sweep_until_stable(backup, n, tolerance):
    rng = np.random.default_rng(0)
    values = np.zeros(n)
    for _ in range(MAX_SWEEPS):
        previous = values.copy()
        for s in rng.permutation(n):
            values[s] = backup(values, s)
        if np.all(np.abs(values - previous) < tolerance):
            return values
    raise RuntimeError("did not converge")


def action_values(P, values, state, gamma):
    """Task 1: what each action is worth in this state, if the states are worth `values`. Shape: (actions,)."""
    return np.array([sum(p * (r + gamma * values[n] * (not d)) for p, n, r, d in P[state][a]) for a in range(len(P[0]))])


def greedy_policy(P, values, gamma):
    """Task 2: a best action for each state, if the states are worth `values`. Shape: (states,)."""
    policy = np.zeros(len(P), dtype=int)
    for s in range(len(P)):
        q = action_values(P, values, s, gamma)
        for a in range(len(q)):
            if q[a] > q[policy[s]]:
                policy[s] = a
    return policy


def evaluate_policy(P, policy, gamma, tolerance):
    """Task 3: what each state is worth to an agent that always takes policy[state]. Shape: (states,)."""
    assert len(policy) == len(P) and 0 <= gamma < 1
    return sweep_until_stable(lambda v, s: action_values(P, v, s, gamma)[policy[s]], len(P), tolerance)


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
    values = sweep_until_stable(lambda v, s: max(action_values(P, v, s, gamma)), len(P), tolerance)
    return values, greedy_policy(P, values, gamma)


if __name__ == "__main__":
    import gymnasium

    lake = gymnasium.make("FrozenLake-v1").unwrapped.P
    lake_values, lake_policy = value_iteration(lake, gamma=0.95, tolerance=1e-6)
    print(np.reshape(lake_values, (4, 4)).round(3))
    print(np.reshape(["←↓→↑"[int(action)] for action in lake_policy], (4, 4)))
