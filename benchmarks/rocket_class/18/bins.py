class Bins:
    def __init__(self, label, n, reach):
        self.label, self.n, self.reach = label, n, reach

    def __getitem__(self, value):
        i = int((value + self.reach) // (2 * self.reach / self.n))
        return self.label + str(min(max(i, 0), self.n - 1))
