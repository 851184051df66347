import copy, random, statistics
from collections import deque, namedtuple
import numpy as np
from environments.linecar.script import main
Step = namedtuple("Step", "s a r s2 done")
HISTORY = 5
GAMMA = 0.88
LEARNING_RATE = 0.003
TAU = 0.01
LEARN_EVERY = 4
BUFFER_SIZE = 5000
BATCH_SIZE = 32

def fit_line(durations, measured):
    return statistics.linear_regression(list(map(float, durations)), list(map(float, measured)))

def make_state(history):
    window = deque([(0, 0, 0)] * (HISTORY + 1), maxlen=HISTORY + 1)
    window.extend(history)
    return [int(x > 465) for r in window for x in r]

def reward(move, memory):
    seen = memory.setdefault("strips", set())
    strip = move.pose.x // 25
    fresh = strip not in seen
    seen.add(strip)
    if move.completed or move.left_canvas:
        return 8.0 if move.completed else -8.0
    if not any(x > 465 for x in move.readings):
        return -0.3
    return 1.0 if fresh else -0.05

class ReplayBuffer(deque):
    def __init__(self, capacity):
        super().__init__(maxlen=capacity)
    def add(self, state, action, reward, next_state, terminated):
        self.append(Step(state, action, reward, next_state, terminated))
    def sample(self, count):
        return Step(*map(np.array, zip(*random.choices(self, k=count))))

def td_targets(online, target, rewards, next_states, terminated, gamma):
    return np.where(terminated, rewards, rewards + GAMMA * target(next_states).max(axis=1))

def td_errors(values, actions, targets):
    return np.choose(actions, values.T) - targets

def new_target(online):
    return copy.deepcopy(online)

def soft_update(target, online, tau):
    target.parameters = TAU * online.parameters + (1 - TAU) * target.parameters

def choose_action(values, epsilon):
    return random.choice([a for a in range(3) if values[a] == max(values)] if random.random() >= epsilon else [0, 1, 2])

def exploration_rate(episode):
    return max(.96 ** episode, .02)

def should_stop(rewards, completed):
    return list(completed[-12:]) == [True] * 12

def add_noise(readings):
    return tuple(random.gauss(x, 130) for x in readings)

def calibrate(sweep):
    flat = sorted(x for r in sweep for x in r)
    return {"floor": statistics.fmean(flat[:5]), "line": statistics.fmean(flat[-3:])}

def rescale(readings, calibration):
    c = calibration
    return tuple(30 + 870 * (x - c["floor"]) / (c["line"] - c["floor"]) for x in readings)

if __name__ == "__main__":
    main(globals())
