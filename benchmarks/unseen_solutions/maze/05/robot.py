import random
from dataclasses import dataclass
WAYS = "NESW"
@dataclass(frozen=True)
class State:
    row: int
    col: int
    eaten: tuple

class Robot:
    def __init__(self):
        self.memory = {}
    def options(self, s):
        return self.memory.setdefault(s, dict.fromkeys(WAYS, 0.0))
    def greedy(self, state):
        o = self.options(state)
        return WAYS.index(max(o, key=o.get))
    def act(self, state, epsilon):
        return random.randrange(4) if random.random() < epsilon else self.greedy(state)
    def learn(self, state, action, reward, next_state, terminated, alpha, gamma):
        y = reward if terminated else reward + gamma * max(self.options(next_state).values())
        o = self.options(state)
        o[WAYS[action]] += alpha * (y - o[WAYS[action]])
