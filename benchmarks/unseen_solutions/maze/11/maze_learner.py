import random
from collections import defaultdict
from typing import NamedTuple
from environments.maze.script import main
GAMMA = 0.95

class S(NamedTuple):
    row: int
    col: int
    left: int

def new_table():
    return defaultdict(float)

def learning_rate(episode):
    return 0.8

def exploration_rate(episode):
    return 0.7

def encode(maze, position, hearts):
    return S(position[0], position[1], sum(hearts))

def state_count(maze):
    return maze.height * maze.width * 2 ** len(maze.hearts)

def select(q, state):
    return max(range(4), key=lambda a: q[state, a])

def choose_action(q, state, epsilon):
    return random.randrange(4) if random.random() < epsilon else select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    future = 0 if terminated else max(q[next_state, a] for a in range(4))
    q[state, action] += alpha * (reward + gamma * future - q[state, action])

if __name__ == "__main__":
    main(globals())
