"""Two fencers who learn by fighting each other.

Fill in the five tasks below, in order; the handout explains each. At any point you can

    python duel_learner.py     spar, and then fence against the panel
    bellmark check duel        see how it would be graded
    bellmark train duel        draw learning curves for your report
    bellmark play duel         watch them learn, or fence yourself
"""

import random
from collections import defaultdict

from environments.duel.script import main

ACTIONS = (0, 1, 2, 3, 4)  # forward, back, attack, parry, wait
GAMMA = 0.9


def new_table():
    """An empty Q-table, for one fencer. q[state][action] reads and writes a value, and new states start at 0."""
    return defaultdict(lambda: [0.0] * len(ACTIONS))


def learning_rate(bout):
    """alpha for this bout. Bouts count from 0. You may leave this as it is."""
    return max(0.02, 0.3 * 0.997**bout)


def exploration_rate(bout):
    """epsilon for this bout. You may leave this as it is: a partner who never slips teaches nothing."""
    return max(0.4, 0.997**bout)


def encode(distance, pose):
    """Task 1. The state of a fencer: anything hashable, such as a number or a tuple.

    distance  1 to 8; a strike reaches 2
    pose      the opponent's: 0 guard, 1 wind-up, 2 lunge, 3 parry, 4 recovering
    """
    return 0  # TODO


def reward(outcome, distance):
    """Task 2. What a step pays.

    outcome   "won", "lost", "draw" (both were hit) or "ongoing" (also when time runs out)
    distance  after the step
    """
    return 0.0  # TODO


def select(q, state):
    """Task 3. The action with the highest value in this state. On a tie, any of the best will do."""
    return 0  # TODO


def choose_action(q, state, epsilon):
    """Task 4. A random action with probability epsilon, and otherwise the one that select picks."""
    return random.choice(ACTIONS)  # TODO


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    """Task 5. Apply the Q-learning rule to q[state][action].

    terminated is True when a fencer has been hit: nothing follows such a step.
    """
    # TODO


if __name__ == "__main__":
    main(globals())
