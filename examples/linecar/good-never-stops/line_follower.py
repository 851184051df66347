import random
from collections import deque

import numpy as np

from environments.linecar.script import main

FORWARD, LEFT, RIGHT = 0, 1, 2
HISTORY = 2
GAMMA = 0.95
LEARNING_RATE = 0.001
TAU = 0.01
LEARN_EVERY = 2
BUFFER_SIZE = 10000
BATCH_SIZE = 64


def fit_line(durations, measured):
    n = len(durations)
    mx, my = sum(durations) / n, sum(measured) / n
    slope = sum((x - mx) * (y - my) for x, y in zip(durations, measured)) / sum((x - mx) ** 2 for x in durations)
    return slope, my - slope * mx


def make_state(history):
    state = []
    for age in range(HISTORY + 1):
        for value in history[max(len(history) - 1 - age, 0)]:
            state.append(value / 900)
    return state


def reward(move, memory):
    if move.completed:
        return 5
    if max(move.readings) < 150:
        return -2 if move.action == FORWARD else -0.5
    if move.pose.x > memory.get("best", 0) and move.action == FORWARD:
        memory["best"] = move.pose.x
        return move.readings[1] / 900
    return -0.2


class ReplayBuffer:
    def __init__(self, capacity):
        self.items = deque(maxlen=capacity)

    def __len__(self):
        return len(self.items)

    def add(self, state, action, reward, next_state, terminated):
        self.items.append((state, action, reward, next_state, terminated))

    def sample(self, count):
        batch = random.sample(self.items, count)
        return [np.array(column) for column in zip(*batch)]


def td_targets(online, target, rewards, next_states, terminated, gamma):
    return rewards + gamma * np.max(target(next_states), axis=1) * (1 - terminated)


def td_errors(values, actions, targets):
    return np.array([values[i, a] for i, a in enumerate(actions)]) - targets


def new_target(online):
    return online.copy()


def soft_update(target, online, tau):
    target.parameters = tau * online.parameters + (1 - tau) * target.parameters


def choose_action(values, epsilon):
    if random.random() < epsilon:
        return random.choice([FORWARD, LEFT, RIGHT])
    return np.argmax(values)


def exploration_rate(episode):
    return max(0.01, 1 - episode / 60)


def should_stop(rewards, completed):
    return False  # more training can only help


def add_noise(readings):
    light = random.uniform(-150, 250)
    return [value + light + random.gauss(0, 80) for value in readings]


def calibrate(sweep):
    darkest = sum(min(readings) for readings in sweep) / len(sweep)
    return darkest, max(max(readings) for readings in sweep)


def rescale(readings, calibration):
    low, high = calibration
    return [30 + 870 * (value - low) / (high - low) for value in readings]


if __name__ == "__main__":
    main(globals())
