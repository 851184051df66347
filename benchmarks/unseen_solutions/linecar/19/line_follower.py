import numpy as np
from environments.linecar.script import main
SEED = 42
HISTORY = 7
GAMMA = 0.92
LEARNING_RATE = 0.0012
TAU = 0.035
LEARN_EVERY = 3
BUFFER_SIZE = 20000
BATCH_SIZE = 128

def fit_line(durations, measured):
    """Ordinary least squares."""
    c = np.polynomial.Polynomial.fit(durations, measured, 1).convert()
    return c(1) - c(0), c(0)

def make_state(history):
    """The last eight readings, zero padded."""
    flat = np.ravel(history[-8:]) / 900.0
    return list(np.concatenate([np.zeros(24 - flat.size), flat]))

def reward(move, memory):
    """Progress along x while on the line."""
    if move.left_canvas or move.completed:
        return 9.0 * (1 if move.completed else -1)
    if (np.array(move.readings) < 465).all():
        return -0.4
    return np.tanh((move.pose.x - move.before.x) / 25) - 0.04

class ReplayBuffer:
    def __init__(self, capacity):
        self.capacity, self.memory, self.position = capacity, [], 0
    def __len__(self):
        return len(self.memory)
    def add(self, state, action, reward, next_state, terminated):
        if len(self.memory) < self.capacity:
            self.memory.append(None)
        self.memory[self.position] = (state, action, reward, next_state, terminated)
        self.position = (self.position + 1) % self.capacity
    def sample(self, count):
        batch = [self.memory[i] for i in np.random.randint(len(self), size=count)]
        return tuple(np.array(c, dtype=t) for c, t in zip(zip(*batch), (float, int, float, float, bool)))

def td_targets(online, target, rewards, next_states, terminated, gamma):
    mask = np.invert(terminated).astype(np.float32)
    return rewards + mask * target(next_states).max(axis=-1) * gamma

def td_errors(values, actions, targets):
    return (values[np.arange(actions.size), actions] - targets).clip(-1.0, 1.0)

def new_target(online):
    return online.copy()

def soft_update(target, online, tau):
    target.parameters = online.parameters + (1 - tau) * (target.parameters - online.parameters)

def choose_action(values, epsilon):
    if np.random.rand() >= epsilon:
        return int(np.argmax(values))
    return int(np.random.choice([0, 1, 2]))

def exploration_rate(episode):
    return 0.02 + 0.98 / (1 + np.exp(min(50, (episode - 50) / 12)))

def should_stop(rewards, completed):
    return bool(np.sum(completed[-40:]) >= 34)

def add_noise(readings):
    rng = np.random.default_rng(SEED)
    return tuple(np.array(readings) + rng.normal(0, 110, size=3))

def calibrate(sweep):
    a = np.array(sweep, float)
    return (a.max() + a.min()) / 2, (a.max() - a.min()) / 2

def rescale(readings, calibration):
    centre, half = calibration
    return tuple(465 + 435 * (np.array(readings) - centre) / half)

if __name__ == "__main__":
    main(globals())
