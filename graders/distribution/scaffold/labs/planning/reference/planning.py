"""Dynamic programming: the best way to act in a world whose rules are known.

In every function, P[state][action] is a list of outcomes (probability, next_state, reward, terminated).
There are len(P) states and len(P[0]) actions, both numbered from 0.
"""

import numpy as np


def action_values(P, values, state, gamma):
    """Task 1: what each action is worth in this state, if the states are worth `values`. Shape: (actions,)."""
    # BEGIN SOLUTION
    worth = np.zeros(len(P[state]))
    for action, outcomes in P[state].items():
        for probability, next_state, reward, terminated in outcomes:
            future = 0.0 if terminated else values[next_state]
            worth[action] += probability * (reward + gamma * future)
    return worth
    # STARTER: return None  # TODO
    # END SOLUTION


def greedy_policy(P, values, gamma):
    """Task 2: a best action for each state, if the states are worth `values`. Shape: (states,)."""
    # BEGIN SOLUTION
    return np.array([np.argmax(action_values(P, values, state, gamma)) for state in P])
    # STARTER: return None  # TODO
    # END SOLUTION


def evaluate_policy(P, policy, gamma, tolerance):
    """Task 3: what each state is worth to an agent that always takes policy[state]. Shape: (states,)."""
    # BEGIN SOLUTION
    values = np.zeros(len(P))
    while True:
        updated = np.array([action_values(P, values, state, gamma)[policy[state]] for state in P])
        if np.abs(updated - values).max() < tolerance:
            return updated
        values = updated
    # STARTER: return None  # TODO
    # END SOLUTION


def policy_iteration(P, policy, gamma, tolerance):
    """Task 4: evaluate and improve this policy until it stays the same.

    Return (values, policies): the last policy's values, and a list of every policy on the way, from this one on.
    """
    # BEGIN SOLUTION
    policies = [policy]
    while True:
        values = evaluate_policy(P, policies[-1], gamma, tolerance)
        improved = greedy_policy(P, values, gamma)
        if np.array_equal(improved, policies[-1]):
            return values, policies
        policies.append(improved)
    # STARTER: return None  # TODO
    # END SOLUTION


def value_iteration(P, gamma, tolerance):
    """Task 5: return (values, policy), the optimal values and a policy that earns them. Each has shape (states,)."""
    # BEGIN SOLUTION
    best = np.zeros(len(P))
    while True:
        previous = best
        best = np.array([action_values(P, previous, state, gamma).max() for state in P])
        if np.abs(best - previous).max() < tolerance:
            return best, greedy_policy(P, best, gamma)
    # STARTER: return None  # TODO
    # END SOLUTION


if __name__ == "__main__":
    import gymnasium

    lake = gymnasium.make("FrozenLake-v1").unwrapped.P
    lake_values, lake_policy = value_iteration(lake, gamma=0.95, tolerance=1e-6)
    print(np.reshape(lake_values, (4, 4)).round(3))
    print(np.reshape(["←↓→↑"[int(action)] for action in lake_policy], (4, 4)))
