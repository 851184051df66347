from collections import defaultdict
import numpy as np
import matplotlib.pyplot as plt
from environments.maze.script import main
GAMMA = 0.95

def new_table():
    return defaultdict(lambda: np.random.normal(0, 0.01, 4))

def learning_rate(episode):
    return 0.7 + 0.3 * np.exp(-episode / 300)

def exploration_rate(episode):
    return 0.9

def encode(maze, position, hearts):
    return complex(*position), np.array(hearts, dtype=bool).tobytes()

def state_count(maze):
    return np.prod([maze.height, maze.width] + [2] * len(maze.hearts))

def select(q, state):
    return np.argsort(-q[state])[0]

def choose_action(q, state, epsilon):
    return np.random.choice([np.random.randint(4), select(q, state)], p=[epsilon, 1 - epsilon])

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    y = reward + (0 if terminated else GAMMA * q[next_state].max())
    q[state][action] = np.dot([1 - alpha, alpha], [q[state][action], y])

plt.semilogy([35 * 2 ** n for n in range(6)], "o-")
plt.xlabel("hearts")
plt.show()

if __name__ == "__main__":
    main(globals())
