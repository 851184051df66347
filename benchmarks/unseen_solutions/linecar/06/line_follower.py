import numpy as np
from environments.linecar.script import main
HISTORY = 3
GAMMA = .95
LEARNING_RATE = 5e-4
TAU = 5e-3
LEARN_EVERY = 1
BUFFER_SIZE = 2 ** 14
BATCH_SIZE = 256

def fit_line(x, y):
    m = np.cov(x, y)[0, 1] / np.var(x, ddof=1)
    return m, np.mean(y) - m * np.mean(x)

def make_state(h):
    last = next((r for r in reversed(h) if max(r) > 500), (0, 0, 0))
    return list(np.concatenate([h[max(len(h) - 1 - k, 0)] for k in range(HISTORY + 1)] + [last]) / 900)

def reward(m, mem):
    on = (max(m.readings) - 30) / 870
    dx = (m.pose.x - m.before.x) / 33
    return min(dx, dx * on) - .3 * (1 - on) + 3 * (int(m.completed) - int(m.left_canvas))

class ReplayBuffer:
    def __init__(s, capacity):
        s.cap, s.t = capacity, 0
    def __len__(s):
        return min(s.t, s.cap)
    def add(s, x, a, r, x2, d):
        if not s.t:
            s.d = len(x)
            s.M = np.zeros((s.cap, 2 * s.d + 3))
        s.M[s.t % s.cap] = np.r_[x, x2, a, r, d]
        s.t += 1
    def sample(s, count):
        B = s.M[np.random.randint(len(s), size=count)]
        return B[:, :s.d], B[:, -3].astype(int), B[:, -2], B[:, s.d:-3], B[:, -1] > 0

def td_targets(on, tg, r, x2, d, g): return r + g * np.logical_not(d) * tg(x2).max(1)

def td_errors(v, a, y): return v.ravel()[3 * np.arange(len(a)) + a] - y

def new_target(on): return on.copy()

def soft_update(tg, on, tau): tg.parameters = tg.parameters - tau * (tg.parameters - on.parameters)

def choose_action(v, e): return np.argmax(np.random.rand(3) if np.random.rand() < e else v)

def exploration_rate(n): return .02 + .49 * (1 + np.cos(np.pi * min(1, n / 120)))

def should_stop(R, C): return len(C) > 50 and sum(C[-20:]) > 17

def add_noise(r): return tuple(465 + (np.array(r) - 465) * np.random.uniform(.3, 1) + 60 * np.random.randn(3))

def calibrate(sweep):
    lo, hi = np.quantile(sweep, [.02, .99])
    return lambda x: 30 + 870 * (x - lo) / (hi - lo)

def rescale(r, f): return tuple(map(f, r))

main(globals())
