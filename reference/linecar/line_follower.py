"""Deep Q-learning for a line-following car.

Fill in the tasks below, in order; the handout explains each. At any point you can

    python line_follower.py          train, and print the progress (--render opens the window)
    bellmark check linecar           run the grader's checks
    bellmark train linecar           get the reward plot, and a GIF of your car on each floor
    bellmark play linecar            drive by hand, or train and watch your agent
"""

import random

import numpy as np

from environments.linecar.script import main

FORWARD, LEFT, RIGHT = 0, 1, 2
FLOOR, LINE = 30, 900  # what a sensor reads on the clean floor, beside the line and over it


def fit_line(durations, measured):
    """Task 1. The least-squares line through some measurements, as (slope, intercept).

    durations  how long the motors ran, in milliseconds
    measured   how far the car went or turned each time
    """
    # BEGIN SOLUTION
    slope, intercept = np.polyfit(durations, measured, 1)
    return slope, intercept
    # STARTER: return 0.0, 0.0  # TODO
    # END SOLUTION


# How many earlier readings the state holds, besides the current ones.
# BEGIN SOLUTION
HISTORY = 2
# STARTER: HISTORY = 0  # TODO
# END SOLUTION


def make_state(history):
    """Task 2. What the network sees: a flat list of numbers, always of the same length.

    history holds this episode's readings, the newest last. Each is (left, middle, right).
    At the start of an episode there is only one. Scale the numbers to about 0 to 1: networks learn those best.
    """
    # BEGIN SOLUTION
    recent = ([history[0]] * HISTORY + history[-HISTORY - 1 :])[-HISTORY - 1 :]
    return [(value - FLOOR) / (LINE - FLOOR) for readings in recent for value in readings]
    # STARTER: return [0.0]  # TODO: for now, every moment is the same state
    # END SOLUTION


def reward(move, memory):
    """Task 3. What this step pays. memory is a dict of your own, empty at the start of each episode.

    move.action        FORWARD, LEFT or RIGHT
    move.readings      (left, middle, right) after the step, without noise
    move.before        the pose before the step: x and y in millimetres, heading in degrees
    move.pose          the pose after it. Every line runs from x = 0 to x = 1500 and never doubles back in x
    move.completed     True if this step finished the track
    move.left_canvas   True if it ended the episode in any other place
    """
    # BEGIN SOLUTION
    furthest = memory.get("furthest", 0.0)
    memory["furthest"] = max(furthest, move.pose.x)
    if move.completed:
        return 3.0
    if max(move.readings) < 100:
        return -2.0 if move.action == FORWARD else -0.4
    if move.action != FORWARD or move.pose.x <= furthest:
        return -0.2
    return 1.0 if move.readings[1] > 400 else 0.2
    # STARTER: return 0.0  # TODO
    # END SOLUTION


class ReplayBuffer:
    """Task 4. Keeps the latest `capacity` transitions."""

    def __init__(self, capacity):
        self.capacity = capacity
        # BEGIN SOLUTION
        self.columns, self.added = None, 0
        self.random = np.random.default_rng()
        # END SOLUTION

    def __len__(self):
        """How many transitions it holds."""
        # BEGIN SOLUTION
        return min(self.added, self.capacity)
        # STARTER: return 0  # TODO
        # END SOLUTION

    def add(self, state, action, reward, next_state, terminated):
        """Keep a transition. When the buffer is full, the oldest one goes. The states are NumPy arrays."""
        # BEGIN SOLUTION
        transition = (state, action, reward, next_state, terminated)
        if self.columns is None:
            self.columns = [np.zeros((self.capacity, *np.shape(part)), np.asarray(part).dtype) for part in transition]
        row = self.added % self.capacity
        for column, part in zip(self.columns, transition, strict=True):
            column[row] = part
        self.added += 1
        # STARTER: # TODO
        # END SOLUTION

    def sample(self, count):
        """`count` transitions picked at random, as five arrays: states, actions, rewards, next_states, terminated."""
        # BEGIN SOLUTION
        rows = self.random.integers(len(self), size=count)
        return [column.take(rows, axis=0) for column in self.columns]
        # STARTER: raise NotImplementedError  # TODO
        # END SOLUTION


def td_targets(online, target, rewards, next_states, terminated, gamma):
    """Task 5. What each transition of a batch says that its action is worth: an array like `rewards`.

    online and target are the two networks. Calling one on B states gives a B × 3 array of values.
    terminated is an array of booleans: nothing follows such a step.
    """
    # BEGIN SOLUTION
    best = target(next_states).max(axis=1)
    return rewards + gamma * best * ~terminated
    # STARTER: return np.zeros(len(rewards))  # TODO
    # END SOLUTION


def td_errors(values, actions, targets):
    """Task 5. For each transition, the value of the action that was taken, minus its target. values is B × 3."""
    # BEGIN SOLUTION
    return values[np.arange(len(actions)), actions] - targets
    # STARTER: return np.zeros(len(actions))  # TODO
    # END SOLUTION


def new_target(online):
    """Task 6. The target network, as training starts. A network's `copy` method gives a separate one like it."""
    # BEGIN SOLUTION
    return online.copy()
    # STARTER: raise NotImplementedError  # TODO
    # END SOLUTION


def soft_update(target, online, tau):
    """Task 6. Move the target network a share tau of the way to the online one.

    A network's `parameters` is one flat array with all its weights, which you can read and assign to.
    """
    # BEGIN SOLUTION
    target.parameters += tau * (online.parameters - target.parameters)
    # STARTER: # TODO
    # END SOLUTION


def choose_action(values, epsilon):
    """Task 7. A random action with probability epsilon, and otherwise the one with the highest of the three values."""
    # BEGIN SOLUTION
    if random.random() < epsilon:
        return random.randrange(3)
    return int(values.argmax())
    # STARTER: return random.randrange(3)  # TODO
    # END SOLUTION


# Task 8. The starter's values are those of the original car.
# BEGIN SOLUTION
GAMMA = 0.85
LEARNING_RATE = 0.003
# STARTER: GAMMA = 0.995
# STARTER: LEARNING_RATE = 0.01
# END SOLUTION
TAU = 0.01
LEARN_EVERY = 4  # steps
BUFFER_SIZE = 10_000
BATCH_SIZE = 64  # at most 256


def exploration_rate(episode):
    """Task 8. epsilon for this episode, between 0 and 1. Episodes count from 0."""
    # BEGIN SOLUTION
    return max(0.01, 0.96**episode)
    # STARTER: return 1.0  # TODO
    # END SOLUTION


def should_stop(rewards, completed):
    """Task 8. Whether to end training now. The network is graded as it is at that moment.

    For each episode so far, rewards has its total reward, and completed whether it finished the track.
    These are the training episodes, with their random actions and your noise, so they understate greedy driving.
    It is called after each episode, so the lists are never empty, but at first they have only one entry.
    """
    # BEGIN SOLUTION
    return len(completed) >= 40 and all(completed[-40:])
    # STARTER: return False  # TODO: for now, training uses its whole budget
    # END SOLUTION


def add_noise(readings):
    """Task 9. The three readings as the agent gets them in training."""
    # BEGIN SOLUTION
    low, high, light = FLOOR, LINE, random.random()
    if light < 0.3:  # a shadow
        low += random.uniform(0, 400)
    elif light < 0.6:  # glare
        high -= random.uniform(0, 400)
    gain = (high - low) / (LINE - FLOOR)
    return [random.gauss(low + gain * (value - FLOOR), 70) for value in readings]
    # STARTER: return readings  # TODO
    # END SOLUTION


def calibrate(sweep):
    """Task 10. Whatever `rescale` needs to know about today's light.

    sweep is a list of readings from the real floor, taken while the car turns to either side over the line.
    """
    # BEGIN SOLUTION
    values = np.sort(np.ravel(sweep))
    return float(np.median(values)), float(values[-6:].mean())
    # STARTER: return ()  # TODO
    # END SOLUTION


def rescale(readings, calibration):
    """Task 10. Three readings from the real floor, as they would be on the clean one."""
    # BEGIN SOLUTION
    low, high = calibration
    return [FLOOR + (value - low) * (LINE - FLOOR) / (high - low) for value in readings]
    # STARTER: return readings  # TODO
    # END SOLUTION


if __name__ == "__main__":
    main(globals())
