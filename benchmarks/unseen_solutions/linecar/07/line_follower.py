from __future__ import annotations
import argparse
import random
from dataclasses import dataclass
import numpy as np
from environments.linecar.script import main
HISTORY: int = 8
GAMMA: float = 0.9
LEARNING_RATE: float = 0.001
TAU: float = 0.02
LEARN_EVERY: int = 2
BUFFER_SIZE: int = 30_000
BATCH_SIZE: int = 64
@dataclass
class Transition:
    state: np.ndarray
    action: int
    reward: float
    next_state: np.ndarray
    terminated: bool

def fit_line(durations, measured) -> tuple[float, float]:
    intercept, slope = np.polynomial.polynomial.polyfit(durations, measured, 1)
    return float(slope), float(intercept)

def make_state(history) -> list[float]:
    out = [0.0] * (3 * (HISTORY + 1))
    for age, r in zip(range(HISTORY + 1), reversed(history)):
        out[3 * age:3 * age + 3] = [min(1.0, max(0.0, (x - 30) / 870)) for x in r]
    return out

def reward(move, memory: dict) -> float:
    memory["lost"] = 0 if max(move.readings) > 465 else memory.get("lost", 0) + 1
    if move.completed:
        return 6.0
    if move.left_canvas:
        return -6.0
    if memory["lost"]:
        return -min(0.5, 0.1 * memory["lost"])
    return 0.03 * (move.pose.x - move.before.x) - 0.01

class ReplayBuffer:
    def __init__(self, capacity: int) -> None:
        self._slots: list = [None] * capacity
        self._next = self._size = 0
    def __len__(self) -> int:
        return self._size
    def add(self, state, action, reward, next_state, terminated) -> None:
        self._slots[self._next] = Transition(state, action, reward, next_state, terminated)
        self._next = (self._next + 1) % len(self._slots)
        self._size = min(self._size + 1, len(self._slots))
    def sample(self, count: int):
        batch = [self._slots[random.randrange(self._size)] for _ in range(count)]
        return tuple(np.array([getattr(t, f) for t in batch]) for f in Transition.__annotations__)

def td_targets(online, target, rewards, next_states, terminated, gamma):
    y = np.array(rewards, dtype=float)
    alive = ~np.asarray(terminated)
    if alive.any():
        y[alive] += gamma * target(next_states[alive]).max(axis=1)
    return y

def td_errors(values, actions, targets):
    return np.fromiter((v[a] - y for v, a, y in zip(values, actions, targets)), float)

def new_target(online):
    return online.copy()

def soft_update(target, online, tau: float) -> None:
    mixed = online.parameters * tau + target.parameters * (1.0 - tau)
    target.parameters = mixed

def choose_action(values, epsilon: float) -> int:
    return random.randrange(3) if random.random() < epsilon else max(range(3), key=lambda a: values[a])

def exploration_rate(episode: int) -> float:
    return 1 / (1 + (episode / 25) ** 2)

def should_stop(rewards, completed) -> bool:
    return len(completed) >= 25 and all(completed[-5:]) and sum(completed[-25:]) >= 21

def add_noise(readings):
    return [x + random.triangular(-330, 330) for x in readings]

def calibrate(sweep):
    x = np.ravel(sweep).astype(float)
    lo, hi = x.min(), x.max()
    for _ in range(5):
        cut = (lo + hi) / 2
        lo, hi = np.median(x[x <= cut]), np.median(x[x > cut])
    return lo, hi

def rescale(readings, calibration):
    lo, hi = calibration
    return [30 + 870 * (x - lo) / (hi - lo) for x in readings]
if __name__ == "__main__":
    p = argparse.ArgumentParser()
    p.add_argument("--lr", type=float, default=LEARNING_RATE)
    LEARNING_RATE = p.parse_known_args()[0].lr
    main(globals())
