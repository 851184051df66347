import json
import random
from collections import namedtuple
from environments.maze.script import main
Row = namedtuple("Row", "up right down left", defaults=[0.0] * 4)
GAMMA = 0.95

def new_table():
    return {}

def learning_rate(episode):
    return 1.0

def exploration_rate(episode):
    return (0.9, 0.5)[episode % 2]

def encode(maze, position, hearts):
    return json.dumps({"at": [int(x) for x in position], "hearts": [bool(h) for h in hearts]})

def state_count(maze):
    from math import comb
    n = len(maze.hearts)
    return sum(comb(n, k) for k in range(n + 1)) * maze.height * maze.width

def select(q, state):
    row = q.get(state, Row())
    return row.index(max(row))

def choose_action(q, state, epsilon):
    best = select(q, state)
    if random.random() < epsilon:
        return (best + random.randrange(4)) % 4
    return best

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    row = q.get(state, Row())
    y = reward if terminated else reward + gamma * max(q.get(next_state, Row()))
    q[state] = row._replace(**{Row._fields[action]: row[action] + alpha * (y - row[action])})
if __name__ == "__main__":
    main(globals())
    input("Press Enter to close")
