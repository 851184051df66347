import numpy as np


class Dense:
    def __init__(self, w, b):
        self.w, self.b = np.asarray(w), np.asarray(b)

    def __call__(self, x):
        return np.tanh(x @ self.w + self.b)


class Gaussian:
    def __init__(self, mean, std):
        self.mean, self.std = mean, std

    @classmethod
    def fit(cls, rows):
        centre = rows.sum(axis=0) / len(rows)
        return cls(centre, np.sqrt(((rows - centre) ** 2).mean(axis=0)))

    def draw(self, rng):
        return rng.normal(self.mean, self.std)
