import random
import numpy as np
from environments.linecar.script import main
HISTORY = 4
GAMMA = 0.9
LEARNING_RATE = 0.002
TAU = 0.02
LEARN_EVERY = 4
BUFFER_SIZE = 10000
BATCH_SIZE = 64

def fit_line(durations, measured):
    n = len(durations)
    sx = sy = sxx = sxy = 0
    for i in range(n):
        sx += durations[i]
        sy += measured[i]
        sxx += durations[i] ** 2
        sxy += durations[i] * measured[i]
    m = (n * sxy - sx * sy) / (n * sxx - sx * sx)
    return m, (sy - m * sx) / n

def make_state(history):
    s = []
    for i in range(1, HISTORY + 2):
        for x in (history[-i] if i <= len(history) else history[0]):
            s.append(x / 900)
    return s

def reward(move, memory):
    if "far" not in memory:
        memory["far"] = move.before.x
    if move.completed:
        return 10
    if move.left_canvas:
        return -10
    gain = max(0, move.pose.x - memory["far"])
    memory["far"] += gain
    if max(move.readings) < 400:
        return -0.5
    return gain / 30 - 0.02

class ReplayBuffer:
    def __init__(self, capacity):
        self.capacity = capacity
        self.items = []
    def __len__(self):
        return len(self.items)
    def add(self, state, action, reward, next_state, terminated):
        self.items.append([state, action, reward, next_state, terminated])
        if len(self.items) > self.capacity:
            self.items.pop(0)
    def sample(self, count):
        picked = random.sample(self.items, count)
        return [np.array([p[k] for p in picked]) for k in range(5)]

def td_targets(online, target, rewards, next_states, terminated, gamma):
    q = target(next_states)
    out = []
    for i in range(len(rewards)):
        if terminated[i]:
            out.append(rewards[i])
        else:
            out.append(rewards[i] + gamma * max(q[i]))
    return np.array(out)

def td_errors(values, actions, targets):
    return np.array([values[i][actions[i]] - targets[i] for i in range(len(actions))])

def new_target(online):
    return online.copy()

def soft_update(target, online, tau):
    target.parameters = (1 - tau) * target.parameters + tau * online.parameters

def choose_action(values, epsilon):
    if random.random() < epsilon:
        return random.randint(0, 2)
    return list(values).index(max(values))

def exploration_rate(episode):
    return max(0.05, 1 - episode / 100)

def should_stop(rewards, completed):
    return len(completed) > 30 and sum(completed[-20:]) >= 18

def add_noise(readings):
    return [x + random.randint(-200, 200) for x in readings]

def calibrate(sweep):
    return min(min(r) for r in sweep), max(max(r) for r in sweep)

def rescale(readings, calibration):
    lo, hi = calibration
    return [30 + (x - lo) * 870 / (hi - lo) for x in readings]

if __name__ == "__main__":
    main(globals())
