import argparse
import numpy as np
from environments.maze.script import main
parser = argparse.ArgumentParser()
parser.add_argument("--eps", type=float, default=0.7)
args, _ = parser.parse_known_args()
GAMMA = 0.95

def new_table():
    return {}

def cell(q, state):
    layer, where = state
    return q.setdefault(layer, {}).setdefault(where, np.full(4, 10, np.float32))

def learning_rate(episode):
    return 0.9

def exploration_rate(episode):
    return args.eps

def encode(maze, position, hearts):
    return "".join("01"[int(h)] for h in hearts), position[1] * maze.height + position[0]

def state_count(maze):
    return (maze.width * maze.height - len(set(maze.walls))) << len(maze.hearts)

def select(q, state):
    v = cell(q, state)
    return int(np.random.choice(np.where(v == v.max())[0]))

def choose_action(q, state, epsilon):
    if np.random.rand() < epsilon:
        return int(np.random.permutation(4)[0])
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    v = cell(q, state)
    v[action] += alpha * (reward - v[action] + (0 if terminated else gamma * cell(q, next_state).max()))

if __name__ == "__main__":
    main(globals())
