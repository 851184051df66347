import numpy as np
from environments.linecar.script import main
rng = np.random.default_rng()
HISTORY = 6
GAMMA, LEARNING_RATE, TAU = .92, 1e-3, .05
LEARN_EVERY, BUFFER_SIZE, BATCH_SIZE = 2, 20_000, 128

def fit_line(durations, measured):
    return np.polyfit(durations, measured, 1)

def make_state(history) -> np.ndarray:
    h = np.array(history[-HISTORY - 1:], dtype=np.float32)
    return ((np.pad(h, ((HISTORY + 1 - len(h), 0), (0, 0)), mode="edge") - 30) / 870).ravel()

def reward(move, memory) -> float:
    return (move.pose.x - move.before.x) / 40 - .8 * (max(move.readings) < 465) + 5 * move.completed - 5 * move.left_canvas

class ReplayBuffer:
    def __init__(self, capacity: int):
        self.capacity, self.n, self.cols = capacity, 0, None
    def __len__(self):
        return min(self.n, self.capacity)
    def add(self, *transition):
        if self.cols is None:
            self.cols = [np.empty((self.capacity, *np.shape(x)), t) for x, t in zip(transition, "fqff?")]
        for col, x in zip(self.cols, transition):
            col[self.n % self.capacity] = x
        self.n += 1
    def sample(self, count: int):
        i = rng.integers(len(self), size=count)
        return tuple(c[i] for c in self.cols)

def td_targets(online, target, rewards, next_states, terminated, gamma):
    best = online(next_states).argmax(1)
    return rewards + gamma * ~terminated * target(next_states)[np.arange(len(best)), best]

def td_errors(values, actions, targets):
    return np.clip(np.take_along_axis(values, actions[:, None], 1)[:, 0] - targets, -1, 1)

def new_target(online):
    return online.copy()

def soft_update(target, online, tau):
    target.parameters += tau * (online.parameters - target.parameters)

def choose_action(values, epsilon):
    return rng.integers(3) if rng.random() < epsilon else np.argmax(values)

def exploration_rate(episode):
    return .03 + .97 * np.exp(-episode / 30)

def should_stop(rewards, completed):
    return len(completed) >= 40 and np.mean(completed[-25:]) > .87

def add_noise(readings):
    x = np.asarray(readings, float)
    return x + (930 - 2 * x) * rng.uniform(0, .42) * (rng.random() < .4) + rng.normal(0, 65, 3)

def calibrate(sweep):
    return np.percentile(sweep, [10, 98])

def rescale(readings, calibration):
    return np.interp(readings, calibration, [30, 900])

if __name__ == "__main__":
    main(globals())
