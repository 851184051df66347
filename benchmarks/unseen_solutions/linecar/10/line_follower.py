import math, random
from collections import deque
from itertools import chain
import numpy as np
from environments.linecar.script import main
HISTORY = 10
GAMMA = 0.8
LEARNING_RATE = 0.01
TAU = 0.001
LEARN_EVERY = 4
BUFFER_SIZE = 10_000
BATCH_SIZE = 64

def fit_line(durations, measured):
    slope = np.corrcoef(durations, measured)[0][1] * np.std(measured) / np.std(durations) if np.std(measured) else 0.0
    return slope, np.mean(measured) - slope * np.mean(durations)

def make_state(history):
    flat = [0] * 33 + list(chain.from_iterable(history[-11:]))
    return [v / 900 for v in flat[-33:]]

def reward(move, memory):
    if move.left_canvas:
        return -100
    if move.completed:
        return 50
    if max(move.readings) < 200:
        return -1
    return math.cos(math.radians(move.pose.heading)) if move.action == 0 else -0.1

class ReplayBuffer:
    def __init__(self, capacity):
        self.s, self.a, self.r, self.n, self.t = (deque(maxlen=capacity) for _ in range(5))
    def __len__(self):
        return len(self.a)
    def add(self, state, action, reward, next_state, terminated):
        self.s.append(list(state)); self.a.append(action); self.r.append(reward)
        self.n.append(list(next_state)); self.t.append(terminated)
    def sample(self, count):
        ix = random.sample(range(len(self)), min(count, len(self)))
        take = lambda d: np.array([d[i] for i in ix])
        return take(self.s), take(self.a), take(self.r), take(self.n), take(self.t)

def td_targets(online, target, rewards, next_states, terminated, gamma):
    judged = [t[o.argmax()] for o, t in zip(online(next_states), target(next_states))]
    return rewards + gamma * np.array(judged) * (terminated == False)

def td_errors(values, actions, targets):
    return (values - targets[:, None])[np.arange(len(actions)), actions]

def new_target(online):
    return online.copy()

def soft_update(target, online, tau):
    gap = online.parameters - target.parameters
    target.parameters = target.parameters + gap * tau

def choose_action(values, epsilon):
    u = random.random()
    return int(3 * u / epsilon) if u < epsilon else max(zip(values, range(3)))[1]

def exploration_rate(episode):
    return min(1.0, max(0.03, 1.2 - episode / 80))

def should_stop(rewards, completed):
    return len(rewards) >= 300 or sum(completed) >= 100

def add_noise(readings):
    return [v * random.uniform(.65, 1.05) + random.uniform(-50, 200) for v in readings]

def calibrate(sweep):
    return [min(chain(*sweep)), max(chain(*sweep))]

def rescale(readings, calibration):
    share = [(v - calibration[0]) / (calibration[1] - calibration[0]) for v in readings]
    return [(1 - s) * 30 + s * 900 for s in share]

assert len(make_state([(30, 900, 30)])) == 33
print("self-test ok")

if __name__ == "__main__":
    main(globals())
