import bisect

class Grid:
    def __init__(self, cuts):
        self.cuts = cuts
    def __call__(self, obs):
        return tuple(bisect.bisect_left(c, obs[i]) for i, c in self.cuts.items())
