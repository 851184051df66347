import random
import numpy as np

class ReplayBuffer:
    def __init__(self, capacity):
        self.capacity, self.rows = capacity, []
    def __len__(self):
        return len(self.rows)
    def add(self, state, action, reward, next_state, terminated):
        if len(self.rows) == self.capacity:
            self.rows.pop()
        self.rows.append((state, action, reward, next_state, terminated))
    def sample(self, count):
        return tuple(map(np.asarray, zip(*random.sample(self.rows, count))))
