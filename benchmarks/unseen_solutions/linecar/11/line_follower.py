import random
from collections import deque
import numpy as np
from environments.linecar.script import main
HISTORY = 4
GAMMA, LEARNING_RATE, TAU = 0.9, 0.001, 0.01
LEARN_EVERY, BUFFER_SIZE, BATCH_SIZE = 4, 10000, 64

def fit_line(durations, measured):
    slope = np.cov(durations, measured)[0, 1] / np.var(durations)
    return slope, np.mean(measured) - slope * np.mean(durations)

def make_state(history):
    return [v / 900 for r in ([(30, 30, 30)] * HISTORY + list(history))[-HISTORY - 1:] for v in r]

def reward(move, memory):
    if move.completed: return 10.
    if move.left_canvas: return -10.
    return (move.pose.x - move.before.x) / 30 if max(move.readings) > 465 else -.5

class ReplayBuffer:
    def __init__(self, capacity):
        self.d = deque([], capacity)
    def __len__(self):
        return len(self.d)
    def add(self, state, action, reward, next_state, terminated):
        self.d.append((state, action, reward, next_state, terminated))
    def sample(self, count):
        s, a, r, n, t = zip(*random.sample(self.d, count))
        return np.vstack(s), np.array(a), np.array(r), np.vstack(n), np.array(t)

def td_targets(online, target, rewards, next_states, terminated, gamma):
    return rewards + gamma * target(next_states).max(1) * (1 - terminated)

def td_errors(values, actions, targets):
    return values[np.arange(len(values)), actions] - targets

def new_target(online):
    return online.copy()

def soft_update(target, online, tau):
    target.parameters = tau * online.parameters + (1 - tau) * target.parameters

def choose_action(values, epsilon):
    return random.randrange(3) if random.random() < epsilon else int(np.argmax(values))

def exploration_rate(episode):
    return max(.03, .97 ** episode)

def should_stop(rewards, completed):
    return len(completed) >= 20 and np.mean(completed[-20:]) >= .9

def add_noise(readings):
    return np.random.normal(readings, 120)

def calibrate(sweep):
    return np.min(sweep), np.max(sweep)

def rescale(readings, calibration):
    return np.interp(readings, calibration, (30, 900))

if __name__ == "__main__":
    main(globals())
