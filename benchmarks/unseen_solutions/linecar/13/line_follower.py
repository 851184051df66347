import numpy as np
from numpy.random import default_rng
from environments.linecar.script import main
R = default_rng()
HISTORY, GAMMA, LEARNING_RATE, TAU = 6, .9, .002, .03
LEARN_EVERY, BUFFER_SIZE, BATCH_SIZE = 2, 12000, 64

def fit_line(durations, measured):
    return np.linalg.pinv(np.c_[durations, np.ones(len(durations))]) @ measured

def make_state(history):
    s = np.zeros((HISTORY + 1, 3))
    tail = history[-len(s):]
    s[-len(tail):] = tail
    return s.reshape(-1) / 900

def reward(move, memory):
    return (1. if max(move.readings) > 465 else -1.) + 5 * move.completed - 5 * move.left_canvas

class ReplayBuffer:
    def __init__(self, capacity):
        self.box, self.k = np.empty(capacity, object), 0
    def __len__(self):
        return min(self.k, self.box.size)
    def add(self, state, action, reward, next_state, terminated):
        self.box[self.k % self.box.size] = (state, action, reward, next_state, terminated)
        self.k += 1
    def sample(self, count):
        return [np.array(c) for c in zip(*self.box[R.integers(0, len(self), count)])]

def td_targets(online, target, rewards, next_states, terminated, gamma):
    return rewards + gamma * (target(next_states) * ~terminated[:, None]).max(1)

def td_errors(values, actions, targets):
    return np.einsum("ij,ij->i", values, np.eye(3)[actions]) - targets

def new_target(online): return online.copy()

def soft_update(target, online, tau):
    target.parameters -= tau * (target.parameters - online.parameters)

def choose_action(values, epsilon):
    return int(np.argmax(values) if R.uniform() >= epsilon else R.choice(3))

def exploration_rate(episode): return max(.02, 2 ** (-episode / 20))

def should_stop(rewards, completed): return np.count_nonzero(completed[-30:]) > 26

def add_noise(readings): return readings + R.laplace(0, 75, 3)

def calibrate(sweep): return np.sort(np.ravel(sweep))[[0, -1]]

def rescale(readings, calibration):
    return 30 + 870 * (np.array(readings) - calibration[0]) / np.diff(calibration)

if __name__ == "__main__":
    main(globals())
