import random
import statistics as st
import numpy as np
from environments.linecar.script import main
HISTORY: int = 5
GAMMA = 0.91
LEARNING_RATE = 2.5e-3
TAU = 0.015
LEARN_EVERY = 4
BUFFER_SIZE = 16_000
BATCH_SIZE = 80

def fit_line(durations: list, measured: list) -> tuple:
    x, y = [float(v) for v in durations], [float(v) for v in measured]
    a = st.covariance(x, y) / st.variance(x)
    return a, st.mean(y) - a * st.mean(x)

def make_state(history: list) -> list:
    frames = list(history)[::-1][:HISTORY + 1]
    frames += frames[-1:] * (HISTORY + 1 - len(frames))
    return [v / 930 for f in frames for v in f]

def reward(move, memory: dict) -> float:
    front = memory.get("front", move.before.x)
    memory["front"] = max(front, move.pose.x)
    if move.completed or move.left_canvas:
        return 5.0 if move.completed else -5.0
    return (memory["front"] - front) / 50 if sum(move.readings) > 500 else -0.2

class ReplayBuffer:
    def __init__(self, capacity: int):
        self.capacity, self.seen, self.slots = capacity, 0, {}
    def __len__(self) -> int:
        return len(self.slots)
    def add(self, state, action, reward, next_state, terminated) -> None:
        self.slots[self.seen % self.capacity] = state, action, reward, next_state, terminated
        self.seen += 1
    def sample(self, count: int) -> tuple:
        keys = np.random.randint(0, len(self.slots), count)
        return tuple(np.array([self.slots[k][part] for k in keys]) for part in range(5))

def td_targets(online, target, rewards, next_states, terminated, gamma):
    future = online(next_states).max(axis=1)
    return rewards + gamma * np.where(terminated, 0.0, future)

def td_errors(values, actions, targets):
    return values[np.eye(3, dtype=bool)[actions]] - targets

def new_target(online):
    return online.copy()

def soft_update(target, online, tau: float) -> None:
    keep = 1 - tau
    target.parameters = keep * target.parameters + tau * online.parameters

def choose_action(values, epsilon: float) -> int:
    w = [epsilon / 3 + (1 - epsilon) * (a == np.argmax(values)) for a in range(3)]
    return random.choices(range(3), w)[0]

def exploration_rate(episode: int) -> float:
    return min(1.0, 6 / (episode + 1))

def should_stop(rewards: list, completed: list) -> bool:
    return len(completed) >= 50 and st.fmean(map(float, completed[-16:])) > 0.9

def add_noise(readings):
    return tuple(max(0.0, v + random.uniform(-250, 250)) for v in readings)

def calibrate(sweep):
    return st.median(min(r) for r in sweep), max(max(r) for r in sweep)

def rescale(readings, calibration):
    floor, line = calibration
    return tuple(900 - 870 * (line - v) / (line - floor) for v in readings)

if __name__ == "__main__":
    main(globals())
