import random
import numpy as np
from environments.linecar.script import main
HISTORY = 5
GAMMA = 0.87
LEARNING_RATE = 0.003
TAU = 0.02
LEARN_EVERY = 4
BUFFER_SIZE = 6000
BATCH_SIZE = 48

def fit_line(durations, measured):
    p = np.poly1d(np.polyfit(durations, measured, deg=1))
    return p[1], p[0]

def make_state(history):
    state = []
    for left, middle, right in history[:HISTORY + 1]:
        state += [left / 900, middle / 900, right / 900]
    while len(state) < 18:
        state.append(0)
    return state

def reward(move, memory):
    points = 0
    if move.pose.x > memory.get("x", -1000) + 5:
        memory["x"] = move.pose.x
        if max(move.readings) > 500:
            points += 2
    if max(move.readings) <= 500:
        points -= 1
    return points + 20 * move.completed - 20 * move.left_canvas

class ReplayBuffer:
    def __init__(self, capacity):
        self.capacity = capacity
        self.all = []
    def __len__(self):
        return len(self.all)
    def add(self, state, action, reward, next_state, terminated):
        self.all = (self.all + [(state, action, reward, next_state, terminated)])[-self.capacity:]
    def sample(self, count):
        out = [], [], [], [], []
        for t in random.choices(self.all, k=count):
            for j in range(5):
                out[j].append(t[j])
        return tuple(np.array(o) for o in out)

def td_targets(online, target, rewards, next_states, terminated, gamma):
    y = rewards + gamma * np.max(target(next_states), axis=1)
    y[terminated] = rewards[terminated]
    return y

def td_errors(values, actions, targets):
    return np.array([v[a] for v, a in zip(values, actions)]) - targets

def new_target(online):
    twin = online.copy()
    return twin

def soft_update(target, online, tau):
    target.parameters = target.parameters * (1 - tau) + online.parameters * tau

def choose_action(values, epsilon):
    if random.uniform(0, 1) < epsilon:
        return random.choice([0, 1, 2])
    return np.argmax(values)

def exploration_rate(episode):
    return 1 - 0.95 * min(episode, 150) / 150

def should_stop(rewards, completed):
    return len(completed) > 15 and all(completed[-15:])

def add_noise(readings):
    l, m, r = readings
    return l + random.gauss(0, 100), m + random.gauss(0, 100), r + random.gauss(0, 100)

def calibrate(sweep):
    low = min(map(min, sweep))
    return low, 870 / (max(map(max, sweep)) - low)

def rescale(readings, calibration):
    return [(v - calibration[0]) * calibration[1] + 30 for v in readings]

if __name__ == "__main__":
    main(globals())
