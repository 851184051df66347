import random
from collections import deque
import numpy as np
from environments.linecar.script import main
FORWARD, LEFT, RIGHT = range(3)
HISTORY = 5
GAMMA = 0.83
LEARNING_RATE = 0.007
TAU = 0.05
LEARN_EVERY = 4
BUFFER_SIZE = 3000
BATCH_SIZE = 32
history_of_runs = []

def fit_line(durations, measured):
    pairs = [(x1 - x2, y1 - y2) for x1, y1 in zip(durations, measured) for x2, y2 in zip(durations, measured)]
    slope = sum(dx * dy for dx, dy in pairs) / sum(dx * dx for dx, _ in pairs)
    return slope, (sum(measured) - slope * sum(durations)) / len(measured)

def make_state(history):
    out = []
    for back in range(HISTORY, -1, -1):
        try:
            out.extend(v / 900 for v in history[-1 - back])
        except IndexError:
            out.extend([0, 0, 0])
    return out

def reward(move, memory):
    left, middle, right = (v > 465 for v in move.readings)
    dx = move.pose.x - move.before.x
    if move.completed:
        return 30
    if move.left_canvas:
        return -30
    if dx < -1:
        return -2
    return dx / 20 if middle else dx / 30 if left or right else -1

class ReplayBuffer:
    def __init__(self, capacity):
        self.recent = deque(maxlen=capacity)
    def __len__(self):
        return len(self.recent)
    def add(self, state, action, reward, next_state, terminated):
        self.recent.appendleft({"state": state, "action": action, "reward": reward, "next": next_state, "end": terminated})
    def sample(self, count):
        got = random.sample(list(self.recent), count)
        return tuple(np.array([g[key] for g in got]) for key in got[0])

def td_targets(online, target, rewards, next_states, terminated, gamma):
    q = target(next_states)
    best = np.maximum(q[:, FORWARD], np.maximum(q[:, LEFT], q[:, RIGHT]))
    return rewards + gamma * best * np.logical_not(terminated)

def td_errors(values, actions, targets):
    return np.select([actions == a for a in range(3)], list(values.T)) - targets

def new_target(online):
    return online.copy()

def soft_update(target, online, tau):
    target.parameters += (online.parameters - target.parameters) * tau

def choose_action(values, epsilon):
    if random.random() < epsilon:
        return random.randrange(FORWARD, RIGHT)
    return list(values).index(max(values))

def exploration_rate(episode):
    return max(0.05, 1 - 0.1 * (episode // 10))

def should_stop(rewards, completed):
    history_of_runs.append(rewards[-1])
    return len(rewards) > 100 and sum(completed[-10:]) == 10

def add_noise(readings):
    shadow = random.choice([0, 0, 150, 330])
    return [max(v, 30 + shadow) + random.gauss(0, 75) for v in readings]

def calibrate(sweep):
    columns = list(zip(*sweep))
    return min(min(c) for c in columns), max(max(c) for c in columns)

def rescale(readings, calibration):
    a, b = calibration
    return [(30 * (b - v) + 900 * (v - a)) / (b - a) for v in readings]
if __name__ == "__main__":
    main(globals())
    import matplotlib.pyplot as plt
    plt.plot(history_of_runs)
    plt.show()
