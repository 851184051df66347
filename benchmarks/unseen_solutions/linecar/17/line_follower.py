import numpy as np
from environments.linecar.script import main
CFG = dict(history=5, gamma=.9, lr=1e-3, tau=.025)
HISTORY, GAMMA, LEARNING_RATE, TAU = CFG.values()
LEARN_EVERY, BUFFER_SIZE, BATCH_SIZE = 2, 25000, 192

def fit_line(durations, measured):
    from scipy.linalg import lstsq
    return tuple(lstsq([[d, 1.] for d in durations], measured)[0])

def make_state(history):
    return (np.take(history, range(len(history) - 6, len(history)), axis=0, mode="clip").flatten() / 900).tolist()

def reward(move, memory):
    terms = {"progress": (move.pose.x - move.before.x) / 60, "lost": -.6 * (max(move.readings) < 300),
             "finish": 3. * move.completed, "crash": -3. * move.left_canvas, "time": -.01}
    return sum(terms.values())

class ReplayBuffer:
    def __init__(self, capacity):
        self.capacity, self.total = capacity, 0
        self.s, self.n = [None] * capacity, [None] * capacity
        self.a, self.r, self.t = np.zeros(capacity, int), np.zeros(capacity), np.zeros(capacity, bool)
    def __len__(self):
        return min(self.total, self.capacity)
    def add(self, state, action, reward, next_state, terminated):
        i = self.total % self.capacity
        self.s[i], self.a[i], self.r[i], self.n[i], self.t[i] = state, action, reward, next_state, terminated
        self.total += 1
    def sample(self, count):
        i = np.random.choice(len(self), count)
        return np.array([self.s[k] for k in i]), self.a[i], self.r[i], np.array([self.n[k] for k in i]), self.t[i]

def td_targets(online, target, rewards, next_states, terminated, gamma):
    v = np.choose(online(next_states).argmax(-1), target(next_states).T)
    return np.where(terminated, rewards, rewards + gamma * v)

def td_errors(values, actions, targets):
    return np.take_along_axis(values, actions.reshape(-1, 1), axis=1).flatten() - targets

def new_target(online):
    return online.copy()

def soft_update(target, online, tau):
    target.parameters = np.array([1 - tau, tau]) @ np.stack([target.parameters, online.parameters])

def choose_action(values, epsilon):
    return np.random.randint(3) if np.random.random_sample() < epsilon else np.asarray(values).argmax()

def exploration_rate(episode):
    return np.clip(1 - episode / 75, .03, 1)

def should_stop(rewards, completed):
    return np.mean(completed[-20:]) >= .9

def add_noise(readings):
    return np.array(readings) * np.random.uniform(.6, 1) + np.random.normal(100, 90, 3)

def calibrate(sweep):
    return np.quantile(np.array(sweep), (.05, .99)).tolist()

def rescale(readings, calibration):
    lo, hi = calibration
    return np.clip((np.array(readings) - lo) / (hi - lo), 0, 1) * 870 + 30

if __name__ == "__main__":
    main(globals())
