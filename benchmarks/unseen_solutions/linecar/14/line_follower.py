import random
import numpy as np
from store import ReplayBuffer
from environments.linecar.script import main
HISTORY = 4
GAMMA = .94
LEARNING_RATE = .0008
TAU = .06
LEARN_EVERY = 3
BUFFER_SIZE = 9000
BATCH_SIZE = 100

def fit_line(durations, measured):
    x, y = np.array(durations, float), np.array(measured, float)
    d = x - x.mean()
    return d @ y / (d @ d), y.mean() - x.mean() * (d @ y) / (d @ d)

def make_state(history):
    return [(history[max(-k, -len(history))][j] - 30) / 870 for k in range(1, HISTORY + 2) for j in range(3)]

def reward(move, memory):
    table = {(True, False): 12., (False, True): -12.}
    step = (move.pose.x - move.before.x) * .025 - (.05 if max(move.readings) > 400 else 1)
    return table.get((move.completed, move.left_canvas), step)

def td_targets(online, target, rewards, next_states, terminated, gamma):
    best = target(next_states).max(axis=1, keepdims=True)
    return (rewards[:, None] + gamma * best * ~terminated[:, None]).ravel()

def td_errors(values, actions, targets):
    return np.subtract([row[a] for row, a in zip(values, actions)], targets)

def new_target(online):
    return online.copy()

def soft_update(target, online, tau):
    old, new = target.parameters, online.parameters
    target.parameters = old + tau * (new - old)

def choose_action(values, epsilon):
    ranked = sorted(range(3), key=lambda a: -values[a])
    return random.choice(ranked) if random.random() < epsilon else ranked[0]

def exploration_rate(episode):
    return max(.04, 1 - (episode / 130) ** .5)

def should_stop(rewards, completed):
    if len(rewards) < 60:
        return False
    return sum(completed[-20:]) / 20 > .85

def add_noise(readings):
    fade = random.random() * .6
    return [x + fade * (465 - x) + random.normalvariate(0, 70) for x in readings]

def calibrate(sweep):
    return dict(dark=np.percentile(sweep, 3), bright=np.percentile(sweep, 99))

def rescale(readings, calibration):
    return list(np.interp(readings, [calibration["dark"], calibration["bright"]], [30, 900]))

if __name__ == "__main__":
    main(globals())
