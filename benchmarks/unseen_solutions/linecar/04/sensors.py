import numpy as np

def add_noise(readings):
    return np.clip(np.array(readings) + np.random.normal(0, 140, 3), 0, 1023)

class Light:
    def __init__(self, sweep):
        self.low, self.span = np.min(sweep), np.ptp(sweep)
    def fix(self, readings):
        return (np.array(readings) - self.low) / self.span * 870 + 30
