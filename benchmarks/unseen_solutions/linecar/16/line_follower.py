import collections, random
import numpy as np
from environments.linecar.script import main
HISTORY = 6
GAMMA = 0.86
LEARNING_RATE = 0.006
TAU = 0.08
LEARN_EVERY = 5
BUFFER_SIZE = 7500
BATCH_SIZE = 64

def fit_line(durations, measured):
    slope, intercept = np.polyfit(np.array(durations), np.array(measured), 1)
    print("y =", slope, "x +", intercept)
    return slope, intercept

def make_state(history):
    s = [0.0] * 21
    for r in history[-7:]:
        s = s[3:] + [1.0 if v > 450 else 0.0 for v in r]
    return s

def reward(move, memory):
    if move.completed == True:
        r = 25
    elif move.left_canvas == True:
        r = -25
    elif max(move.readings) < 450:
        r = -1
    elif move.pose.x - move.before.x > 1:
        r = 1
    elif move.pose.x - move.before.x < -1:
        r = -2
    else:
        r = -0.1
    return r

class ReplayBuffer:
    def __init__(self, capacity):
        self.capacity = capacity
        self.queue = collections.deque()
    def __len__(self):
        return len(self.queue)
    def add(self, state, action, reward, next_state, terminated):
        self.queue.append((state, action, reward, next_state, terminated))
        while len(self.queue) > self.capacity:
            self.queue.popleft()
    def sample(self, count):
        mixed = list(self.queue)
        random.shuffle(mixed)
        return tuple(np.array(c) for c in zip(*mixed[:count]))

def td_targets(online, target, rewards, next_states, terminated, gamma):
    y = np.array(rewards, float)
    for i, q in enumerate(target(next_states)):
        if not terminated[i]:
            y[i] += gamma * q.max()
    return y

def td_errors(values, actions, targets):
    return np.array([values[i, int(a)] - targets[i] for i, a in enumerate(actions)])

def new_target(online):
    return online.copy()

def soft_update(target, online, tau):
    weights = target.parameters
    weights = (1 - tau) * weights + tau * online.parameters

def choose_action(values, epsilon):
    best = 0
    for a in (1, 2):
        if values[a] > values[best]:
            best = a
    return random.randint(0, 2) if random.random() < epsilon else best

def exploration_rate(episode):
    e = 1.0
    for _ in range(min(episode, 100)):
        e *= 0.967
    return e

def should_stop(rewards, completed):
    return len(completed) >= 14 and False not in completed[-14:]

def add_noise(readings):
    return [v + random.randrange(-220, 221) for v in readings]

def calibrate(sweep):
    everything = [v for r in sweep for v in r]
    return min(everything), max(everything) - min(everything)

def rescale(readings, calibration):
    return [(v - calibration[0]) / calibration[1] * 870 + 30 for v in readings]

main(globals())
