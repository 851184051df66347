import random
import numpy as np
from environments.linecar.script import main
FLOOR, LINE = 30, 900
HISTORY = 4
GAMMA = 0.89
LEARNING_RATE = 0.0025
TAU = 0.01
LEARN_EVERY = 4
BUFFER_SIZE = 10_000
BATCH_SIZE = 40
mean = lambda xs: sum(xs) / len(xs)
unit = lambda v, lo=FLOOR, hi=LINE: (v - lo) / (hi - lo)

def fit_line(durations, measured):
    x, y = mean(durations), mean(measured)
    k = (mean([a * b for a, b in zip(durations, measured)]) - x * y) / (mean([a * a for a in durations]) - x * x)
    return k, y - k * x

def make_state(history):
    if len(history) <= HISTORY:
        return make_state([history[0], *history])
    return [unit(v) for r in history[-5:] for v in r]

def reward(move, memory):
    gate = int(move.pose.x / 20)
    passed = max(0, gate - memory.setdefault("gate", int(move.before.x / 20)))
    memory["gate"] += passed
    pay = .5 * passed if unit(max(move.readings)) > .5 else -.3
    return pay + (7 if move.completed else -7 if move.left_canvas else 0)

class ReplayBuffer(list):
    def __init__(self, capacity):
        self.capacity = capacity
    def add(self, state, action, reward, next_state, terminated):
        self.append((state, action, reward, next_state, terminated))
        if len(self) > self.capacity:
            del self[0]
    def sample(self, count):
        return [np.array(part) for part in zip(*random.sample(self, count))]

def td_targets(online, target, rewards, next_states, terminated, gamma):
    return rewards + np.array([0 if t else gamma * max(q) for t, q in zip(terminated, target(next_states))])

def td_errors(values, actions, targets):
    return -(targets - values[list(range(len(actions))), actions])

def new_target(online):
    return online.copy()

def soft_update(target, online, tau):
    target.parameters = target.parameters + tau * online.parameters - tau * target.parameters

def choose_action(values, epsilon):
    if random.random() < epsilon:
        return int(random.random() * 3)
    return max(enumerate(values), key=lambda p: p[1])[0]

def exploration_rate(episode):
    return .03 + .97 * max(0, 1 - episode / 140) ** 2

def should_stop(rewards, completed):
    return len(completed) > 24 and mean(completed[-24:]) > .85

def add_noise(readings):
    return [v + (LINE - FLOOR) * random.gauss(0, .14) for v in readings]

def calibrate(sweep):
    ordered = sorted(v for r in sweep for v in r)
    return mean(ordered[:3]), mean(ordered[-3:])

def rescale(readings, calibration):
    return [unit(v, *calibration) for v in readings]

if __name__ == "__main__":
    main(globals())
