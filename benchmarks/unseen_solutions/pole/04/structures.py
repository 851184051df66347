from typing import NamedTuple


class Design(NamedTuple):
    angle: list
    spin: list
    position: list


class Grid:
    def __init__(self, rows, fill):
        self._data = [fill] * (rows * 5)

    def row(self, s):
        return self._data[s * 5:s * 5 + 5]

    def add(self, s, a, amount):
        self._data[s * 5 + a] += amount
