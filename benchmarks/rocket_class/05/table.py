from collections.abc import MutableMapping
import numpy as np

class Table(MutableMapping):
    """table[state, action]; NaN marks an entry that does not exist."""
    def __init__(self, width):
        self.width, self.rows = width, {}

    def __getitem__(self, key):
        value = self.rows[key[0]][key[1]]
        if np.isnan(value):
            raise KeyError(key)
        return float(value)

    def __setitem__(self, key, value):
        if key[0] not in self.rows:
            self.rows[key[0]] = np.full(self.width, np.nan)
        self.rows[key[0]][key[1]] = value

    def __delitem__(self, key):
        self.rows[key[0]][key[1]] = np.nan

    def __iter__(self):
        return ((s, a) for s, row in self.rows.items() for a in range(self.width) if not np.isnan(row[a]))

    def __len__(self):
        return sum(1 for _ in self)
