"""Q-learning on CliffWalking-v1.

Fill in the tasks below, in order; the handout explains each, and how to try it.
"""

import logging
import math
import random
from collections import defaultdict

from gymnasium import spaces

from config import PARAMS

ACTIONS = range(4)

# The discount factor: a reward that comes one step later is worth GAMMA times as much.
GAMMA = 0.95


def new_table():
    """An empty Q-table. q[state][action] reads and writes a value, and new states start at 0."""
    return defaultdict(lambda: [0.0] * len(ACTIONS))


def discretize(observation):
    return observation


log = logging.getLogger(__name__)
action_space = spaces.Discrete(len(ACTIONS))


def select(q, state):
    if state not in q:  # never seen: everything ties
        return action_space.sample()
    best, candidates = -math.inf, []
    for action, value in enumerate(q[state]):
        if value > best:
            best, candidates = value, [action]
        elif value == best:
            candidates.append(action)
    return random.choice(candidates)


def choose_action(q, state, epsilon):
    return select(q, state) if random.random() > epsilon else action_space.sample()


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    error = reward - q[state][action]
    if not terminated:
        error += gamma * max(q[next_state][a] for a in ACTIONS)
    q[state][action] += alpha * error
    log.debug("s=%s a=%s error=%.3f", state, action, error)
    return error


def _cosine(name, progress):
    high, low = PARAMS[name]
    return low + (high - low) * (1 + math.cos(math.pi * progress)) / 2


def learning_rate(progress):
    return _cosine("alpha", progress)


def exploration_rate(progress):
    return _cosine("epsilon", progress)
