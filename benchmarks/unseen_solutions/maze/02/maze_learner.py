import numpy as np
from environments.maze.physics import DISCOUNT as GAMMA
from environments.maze.script import main
rng = np.random.default_rng()

class Growing:
    def __init__(self):
        self.index, self.data = {}, np.zeros((16, 4))
    def slot(self, s) -> int:
        i = self.index.setdefault(s, len(self.index))
        if i == len(self.data):
            self.data = np.vstack([self.data, np.zeros_like(self.data)])
        return i

def new_table(): return Growing()

def learning_rate(episode): return 1.0

def exploration_rate(episode): return 0.8

def encode(maze, position, hearts) -> int:
    return (position[0] * maze.width + position[1]) << len(hearts) | sum(int(h) << i for i, h in enumerate(hearts))

def state_count(maze) -> int:
    return maze.height * maze.width << len(maze.hearts)

def select(q, state):
    i = q.slot(state)
    return q.data[i].argmax()

def choose_action(q, state, epsilon):
    return rng.integers(4) if rng.random() < epsilon else select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    i, j = q.slot(state), q.slot(next_state)
    q.data[i, action] += alpha * (reward + gamma * (not terminated) * q.data[j].max() - q.data[i, action])

if __name__ == "__main__":
    main(globals())
