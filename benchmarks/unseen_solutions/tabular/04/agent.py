"""Q-learning on CliffWalking-v1.

Fill in the tasks below, in order; the handout explains each, and how to try it.
"""

from collections import defaultdict

from utils import LinearSchedule, Policy

ACTIONS = range(4)

# The discount factor: a reward that comes one step later is worth GAMMA times as much.
GAMMA = 0.99


def new_table():
    """An empty Q-table. q[state][action] reads and writes a value, and new states start at 0."""
    return defaultdict(lambda: [0.0] * len(ACTIONS))


def discretize(observation):
    return observation


policy = Policy(ACTIONS, seed=42)


def select(q, state):
    return policy.greedy(q[state])


def choose_action(q, state, epsilon):
    if policy.should_explore(epsilon):
        return policy.any_action()
    return select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    target = reward
    if not terminated:
        target += gamma * q[next_state][select(q, next_state)]
    row = q[state]
    row[action] += alpha * (target - row[action])


learning_rate = LinearSchedule(0.8, 0.3)
exploration_rate = LinearSchedule(1.0, 0.05, duration=0.4)
