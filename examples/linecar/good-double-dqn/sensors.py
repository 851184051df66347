import random

import numpy as np


def make_state(history):
    return np.ravel((history[:1] * 2 + history[-3:])[-3:]) / 450 - 1


def add_noise(readings):
    gain, level = random.uniform(0.55, 1.05), random.uniform(0, 1) ** 2 * 350
    return [min(gain * value + level, 950) + random.gauss(0, 60) for value in readings]


def calibrate(sweep):
    return np.percentile(sweep, [40, 95])


def rescale(readings, calibration):
    floor, line = calibration
    return 30 + 870 * (np.array(readings) - floor) / (line - floor)
