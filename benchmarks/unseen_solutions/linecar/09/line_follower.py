import numpy as np
from hyper import *
from environments.linecar.script import main

def fit_line(durations, measured):
    X = np.vander(np.asarray(durations, float), 2)
    return tuple(np.linalg.solve(X.T @ X, X.T @ np.asarray(measured, float)))

def make_state(history):
    rows = np.arange(len(history) - HISTORY - 1, len(history)).clip(0)
    return tuple(1 / (1 + np.exp((465 - np.array(history, float)[rows].ravel()) / 150)))

def reward(move, memory):
    xs = memory.setdefault("xs", [move.before.x])
    record = max(0.0, move.pose.x - max(xs))
    xs.append(move.pose.x)
    quality = np.max(np.array([.7, 1, .7]) * (np.array(move.readings) > 465))
    return quality * record / 30 - .25 * (quality == 0) + 4. * move.completed - 4. * move.left_canvas

class ReplayBuffer:
    def __init__(self, capacity):
        self.capacity, self.head, self.full, self.data = capacity, 0, False, None
    def __len__(self):
        return self.capacity if self.full else self.head
    def add(self, state, action, reward, next_state, terminated):
        if self.data is None:
            shape = np.shape(state)
            self.data = np.zeros(self.capacity, [("s", float, shape), ("a", int), ("r", float), ("n", float, shape), ("t", bool)])
        self.data[self.head] = state, action, reward, next_state, terminated
        self.head += 1
        if self.head == self.capacity:
            self.head, self.full = 0, True
    def sample(self, count):
        b = self.data[np.random.permutation(len(self))[:count]]
        return tuple(b[f].copy() for f in b.dtype.names)

def td_targets(online, target, rewards, next_states, terminated, gamma):
    return rewards + np.where(terminated, 0, gamma) * np.sort(target(next_states))[:, -1]

def td_errors(values, actions, targets):
    return np.maximum(-1, np.minimum(1, values[range(len(actions)), actions] - targets))

def new_target(online):
    return online.copy()

def soft_update(target, online, tau):
    target.parameters = np.add((1 - tau) * target.parameters, tau * online.parameters)
    return target

def choose_action(values, epsilon):
    pool = np.arange(3) if np.random.binomial(1, epsilon) else np.flatnonzero(np.asarray(values) == np.max(values))
    return np.random.choice(pool)

def exploration_rate(episode):
    return EPS[min(episode, len(EPS) - 1)]

def should_stop(rewards, completed):
    smooth = 0.
    for c in completed:
        smooth += .08 * (c - smooth)
    return smooth > .88

def add_noise(readings):
    return np.asarray(readings) + np.random.uniform(-170, 170) + np.random.normal(0, 70, 3)

def calibrate(sweep):
    return (np.min(sweep) + np.max(sweep)) / 2

def rescale(readings, calibration):
    return [900 if x > calibration else 30 for x in readings]

if __name__ == "__main__":
    main(globals())
