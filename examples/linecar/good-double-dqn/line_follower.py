"""Double DQN. The sensor model is in sensors.py."""

import numpy as np

from sensors import add_noise, calibrate, make_state, rescale  # noqa: F401

GAMMA, LEARNING_RATE, TAU = 0.9, 2e-3, 0.02
LEARN_EVERY, BUFFER_SIZE, BATCH_SIZE = 4, 20_000, 96
rng = np.random.default_rng()


def fit_line(durations, measured):
    return np.polynomial.polynomial.polyfit(durations, measured, 1)[::-1]


def reward(move, memory):
    record = memory.get("x", move.before.x)
    memory["x"] = max(record, move.pose.x)
    left, middle, right = move.readings
    if move.completed:
        return 4.0
    if left + middle + right < 200:
        return -0.5 if move.action else -2.0
    return 1.0 - abs(left - right) / 1000 if memory["x"] > record else -0.25


class ReplayBuffer:
    def __init__(self, capacity):
        self.rows = np.empty((capacity, 21), np.float32)
        self.count = 0

    def __len__(self):
        return min(self.count, len(self.rows))

    def add(self, state, action, reward, next_state, terminated):
        row = self.rows[self.count % len(self.rows)]
        row[:9], row[9:18], row[18:] = state, next_state, (action, reward, terminated)
        self.count += 1

    def sample(self, count):
        rows = self.rows[rng.integers(0, len(self), count)]
        return rows[:, :9], rows[:, 18].astype(int), rows[:, 19], rows[:, 9:18], rows[:, 20] > 0


def td_targets(online, target, rewards, next_states, terminated, gamma):
    picks = online(next_states).argmax(1)
    future = target(next_states)[np.arange(len(picks)), picks]
    return np.where(terminated, rewards, rewards + gamma * future)


def td_errors(values, actions, targets):
    return (values * np.eye(3)[actions]).sum(1) - targets


def new_target(online):
    return online.copy()


def soft_update(target, online, tau):
    for slow, fast in zip(target.layers, online.layers):
        slow += tau * (fast - slow)


def choose_action(values, epsilon):
    return rng.integers(3) if rng.random() < epsilon else values.argmax()


def exploration_rate(episode):
    return 0.01 + 0.99 * np.exp(-episode / 20)


def should_stop(rewards, completed):
    return len(completed) > 45 and all(completed[-45:])
