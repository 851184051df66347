"""Q-learning on FrozenLake-v1.

Fill in the tasks below, in order; the handout explains each, and how to try it.
"""

import random
from collections import defaultdict

ACTIONS = range(4)

# The discount factor: a reward that comes one step later is worth GAMMA times as much.
GAMMA = 0.99


def new_table():
    """An empty Q-table. q[state][action] reads and writes a value, and new states start at 0."""
    return defaultdict(lambda: [0.0] * len(ACTIONS))


def discretize(observation):
    """The state that an observation belongs to. You may leave this as it is: observations are discrete already."""
    return observation


def select(q, state):
    """Task: the action with the highest value in this state. On a tie, any of the best will do."""
    # BEGIN SOLUTION
    values = q[state]
    best = max(values)
    if values.count(best) == 1:
        return values.index(best)
    return random.choice([action for action in ACTIONS if values[action] == best])
    # STARTER: return 0  # TODO
    # END SOLUTION


def choose_action(q, state, epsilon):
    """Task: a random action with probability epsilon, and otherwise the one that select picks."""
    # BEGIN SOLUTION
    return random.choice(ACTIONS) if random.random() < epsilon else select(q, state)
    # STARTER: return random.choice(ACTIONS)  # TODO
    # END SOLUTION


def update(q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    """Task: apply the SARSA rule to q[state][action].

    terminated is True when nothing follows this step. It is False when the episode merely ran out of time.
    """
    # BEGIN SOLUTION
    target = reward if terminated else reward + gamma * q[next_state][next_action]
    q[state][action] += alpha * (target - q[state][action])
    # STARTER: # TODO
    # END SOLUTION


def learning_rate(progress):
    """Task: alpha, between 0 and 1. progress goes from 0 to 1 as the training budget is spent."""
    # BEGIN SOLUTION
    return 0.5 * (1 - progress) ** 2 + 0.01
    # STARTER: return 0.1  # TODO
    # END SOLUTION


def exploration_rate(progress):
    """Task: epsilon, between 0 and 1."""
    # BEGIN SOLUTION
    return max(0.02, (1 - progress) ** 3)
    # STARTER: return 1.0  # TODO
    # END SOLUTION


def discounted_return(rewards, gamma):
    """Task: what these rewards, one for each step, are worth at the start."""
    # BEGIN SOLUTION
    return sum(reward * gamma**step for step, reward in enumerate(rewards))
    # STARTER: return None  # TODO
    # END SOLUTION
