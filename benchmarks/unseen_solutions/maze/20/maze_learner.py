import heapq
import logging
import random
from environments.maze.script import main
logging.basicConfig(level=logging.WARNING)
GAMMA = 0.95

def new_table() -> dict:
    return {}

def learning_rate(episode):
    return max(0.6, 1 - episode / 5000)

def exploration_rate(episode):
    return 2 / 3

def encode(maze, position, hearts):
    return frozenset([("robot", *position)] + [("heart", i) for i, h in enumerate(hearts) if h])

def state_count(maze):
    grid = {(r, c) for r in range(maze.height) for c in range(maze.width)}
    return len(grid - set(maze.walls)) * 2 ** len(maze.hearts)

def select(q, state):
    return heapq.nlargest(1, range(4), key=lambda a: q.get((a, state), 0.0))[0]

def choose_action(q, state, epsilon):
    pool = range(4) if random.random() < epsilon else [select(q, state)]
    return random.choice(pool)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    best = max(q.get((a, next_state), 0.0) for a in range(4))
    sample = reward if terminated else gamma * (reward + best)
    logging.debug("sample %s", sample)
    q[action, state] = (1 - alpha) * q.get((action, state), 0.0) + alpha * sample

if __name__ == "__main__":
    main(globals())
