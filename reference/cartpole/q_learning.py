"""Q-learning on CartPole.

Fill in tasks 1 to 5 below, in order. The handout explains each, and task 6, which needs no code. At any point you can

    python q_learning.py             train, and print the progress (--render shows the cart)
    bellmark check cartpole          run the grader's checks
    bellmark train cartpole          get curves, histograms and a picture of your policy
    bellmark play cartpole           watch your agent, or balance the pole yourself
"""

import random
from collections import defaultdict

from environments.binning import bin_of, even_edges
from environments.cartpole.script import main

ACTIONS = (0, 1)  # push left, push right

# The discount factor: a reward that comes one step later is worth GAMMA times as much.
# BEGIN SOLUTION
GAMMA = 0.999

ANGLE_EDGES = even_edges(-0.21, 0.21, bins=6)
SPIN_EDGES = even_edges(-0.9, 0.9, bins=6)
# STARTER: GAMMA = 0.9
# END SOLUTION


def new_table():
    """An empty Q-table. q[state][action] reads and writes a value, and new states start at 0."""
    return defaultdict(lambda: [0.0, 0.0])


def shape_reward(observation, reward, terminated):
    """The reward to learn from, given the observation after the step. You may leave this as it is."""
    return reward


def discretize(observation):
    """Task 1. The state that an observation belongs to: anything hashable, such as a tuple of bins.

    position          metres from the centre; the episode ends beyond ±2.4
    velocity          metres a second; unbounded
    angle             radians, positive to the right; the episode ends beyond ±0.209 (12°)
    angular_velocity  radians a second; unbounded

    Two helpers do the binning. Work out the edges once, outside this function:

        EDGES = even_edges(-1.0, 1.0, bins=4)    # (-0.5, 0.0, 0.5), or write your own
        bin_of(EDGES, 0.2)                       # 2; always 0 to 3, whatever the value
    """
    position, velocity, angle, angular_velocity = observation
    # BEGIN SOLUTION
    return bin_of(ANGLE_EDGES, angle), bin_of(SPIN_EDGES, angular_velocity)
    # STARTER: return ()  # TODO: for now, every observation is the same state
    # END SOLUTION


def select(q, state):
    """Task 2. The action with the highest value in this state. On a tie, either will do."""
    # BEGIN SOLUTION
    left, right = q[state]
    return 1 if right > left else 0
    # STARTER: return 0  # TODO
    # END SOLUTION


def choose_action(q, state, epsilon):
    """Task 3. A random action with probability epsilon, and otherwise the one that select picks."""
    # BEGIN SOLUTION
    if random.random() < epsilon:
        return random.choice(ACTIONS)
    return select(q, state)
    # STARTER: return random.choice(ACTIONS)  # TODO
    # END SOLUTION


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    """Task 4. Apply the Q-learning rule to q[state][action].

    terminated is True when the pole fell or the cart left the track: nothing follows such a step.
    It is False when the episode merely ran out of time.
    """
    # BEGIN SOLUTION
    target = reward if terminated else reward + gamma * max(q[next_state])
    q[state][action] += alpha * (target - q[state][action])
    # STARTER: # TODO
    # END SOLUTION


def learning_rate(episode):
    """Task 5. alpha for this episode, between 0 and 1. Episodes count from 0."""
    # BEGIN SOLUTION
    return max(0.1, 0.5 * 0.99**episode)
    # STARTER: return 0.1  # TODO
    # END SOLUTION


def exploration_rate(episode):
    """Task 5. epsilon for this episode, between 0 and 1."""
    # BEGIN SOLUTION
    return max(0.01, 0.99**episode)
    # STARTER: return 1.0  # TODO
    # END SOLUTION


if __name__ == "__main__":
    main(globals())
