import numpy as np
from dqn import ReplayBuffer, td_targets, td_errors, new_target, soft_update, choose_action
from sensors import add_noise, Light
from environments.linecar.script import main
HISTORY = 7
GAMMA = .9; LEARNING_RATE = .0015; TAU = .03
LEARN_EVERY = 3; BUFFER_SIZE = 15000; BATCH_SIZE = 96

def fit_line(durations, measured):
    A = np.column_stack([durations, np.ones(len(durations))])
    return tuple(np.linalg.lstsq(A, measured, rcond=None)[0])

def make_state(history):
    flat = [x / 1000 for r in reversed(history[-(HISTORY + 1):]) for x in r]
    return flat + [0.0] * (3 * HISTORY + 3 - len(flat))

def reward(move, memory):
    dx = move.pose.x - move.before.x
    if move.left_canvas:
        return -20.0
    pay = dx / 35 if max(move.readings) > 300 else -.6
    return pay - .03 + (20 if move.completed else 0)

def exploration_rate(episode):
    return float(np.interp(episode, [0, 60, 150], [1, .15, .02]))

def should_stop(rewards, completed):
    return False if len(rewards) < 80 else completed[-30:].count(True) >= 26
calibrate = Light

def rescale(readings, calibration):
    return calibration.fix(readings)

if __name__ == "__main__":
    main(globals())
