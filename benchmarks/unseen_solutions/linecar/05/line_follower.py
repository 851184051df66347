import random
import numpy as np
import matplotlib.pyplot as plt
from scipy import stats
from environments.linecar.script import main
MS = [50, 100, 150, 200, 250, 300, 350, 400, 500]
MM = [8, 13, 37, 42, 65, 80, 95, 107, 135]

def fit_line(durations, measured):
    fit = stats.linregress(durations, measured)
    return fit.slope, fit.intercept

k, b = fit_line(MS, MM)
print("forward:", k, b)
plt.plot(MS, MM, "o", MS, [k * t + b for t in MS])
plt.show()
HISTORY = 4

def make_state(history):
    padded = [history[0]] * HISTORY + list(history)
    return (np.array(padded[-1 - HISTORY:]).T.flatten() / 900).tolist()

def reward(move, memory):
    best = memory.get("best", move.before.x)
    memory["best"] = max(best, move.pose.x)
    if move.completed:
        return 15.0
    elif move.left_canvas:
        return -15.0
    elif move.pose.x > best and max(move.readings) > 450 and move.action == 0:
        return 1.0 if move.readings[1] > 450 else 0.6
    return -0.05 if max(move.readings) > 450 else -0.4

class ReplayBuffer:
    def __init__(self, capacity):
        self.capacity = capacity
        self.lists = [], [], [], [], []
    def __len__(self):
        return len(self.lists[0])
    def add(self, state, action, reward, next_state, terminated):
        for l, x in zip(self.lists, (state, action, reward, next_state, terminated)):
            l.append(x)
            del l[:-self.capacity]
    def sample(self, count):
        idx = np.random.choice(len(self), count, replace=count > len(self))
        return tuple(np.array([l[i] for i in idx]) for l in self.lists)

def td_targets(online, target, rewards, next_states, terminated, gamma):
    return rewards + (1 - terminated.astype(float)) * gamma * np.amax(target(next_states), 1)

def td_errors(values, actions, targets):
    return np.diag(values[:, actions]) - targets

def new_target(online):
    net = online.copy()
    net.parameters = online.parameters.copy()
    return net

def soft_update(target, online, tau):
    target.parameters *= 1 - tau
    target.parameters += tau * online.parameters

def choose_action(values, epsilon):
    return int(np.argsort(values)[-1]) if random.random() > epsilon else random.randrange(3)

GAMMA, LEARNING_RATE, TAU, LEARN_EVERY, BUFFER_SIZE, BATCH_SIZE = 0.85, 0.005, 0.1, 4, 10000, 64

def exploration_rate(episode):
    return [1, .5, .25, .1, .03][min(4, episode // 25)]

def should_stop(rewards, completed):
    print(len(rewards), round(rewards[-1], 1))
    return sum(completed[-15:]) >= 14

patch = 0.0

def add_noise(readings):
    global patch
    if random.random() < .25:
        patch = random.choice([0, random.uniform(0, .42)])
    return [x + patch * (930 - 2 * x) + random.gauss(0, 70) for x in readings]

def calibrate(sweep):
    low, high = np.min(sweep), np.max(sweep)
    return fit_line([low, high], [30, 900])

def rescale(readings, calibration):
    return [calibration[0] * x + calibration[1] for x in readings]

if __name__ == "__main__":
    main(globals())
