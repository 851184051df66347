import numpy as np


class MDP:
    def __init__(self, P, gamma):
        self.n, self.gamma = len(P), gamma
        self.R = np.zeros((self.n, len(P[0])))
        self.T = np.zeros((self.n, len(P[0]), self.n))
        for s in P:
            for a in P[s]:
                for p, s2, r, done in P[s][a]:
                    self.R[s, a] += p * r
                    self.T[s, a, s2] += 0 if done else p

    def q(self, v):
        return self.R + self.gamma * self.T @ np.asarray(v)

    def converge(self, pick, tolerance):
        v = np.zeros(self.n)
        while True:
            old, v = v, pick(self.q(v))
            if np.abs(v - old).max() < tolerance:
                return v
