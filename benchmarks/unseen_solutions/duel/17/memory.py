class Memory:
    def __init__(self):
        self.cells = {}

    def row(self, s):
        return [self.cells.get(f"{s}:{a}", 0.0) for a in range(5)]

    def put(self, s, a, v):
        self.cells[f"{s}:{int(a)}"] = v
