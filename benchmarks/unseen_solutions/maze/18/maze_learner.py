import random
from environments.maze.script import main
GAMMA = 0.95

class Node:
    def __init__(self):
        self.q = [0.0, 0.0, 0.0, 0.0]

def new_table():
    return {}

def node(q, s):
    try:
        return q[s]
    except KeyError:
        q[s] = Node()
        return q[s]

def learning_rate(episode):
    return 0.9

def exploration_rate(episode):
    return 0.85

def encode(maze, position, hearts):
    return "%03d%03d" % tuple(position) + "".join("H" if h else "." for h in hearts)

def state_count(maze):
    return maze.width * maze.height * (1 << len(maze.hearts))

def select(q, state):
    vs = node(q, state).q
    return vs.index(max(vs))

def choose_action(q, state, epsilon):
    if random.random() < epsilon:
        return random.randrange(0, 4)
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    top = 0
    if not terminated:
        for v in node(q, next_state).q:
            if v > top:
                top = v
    n = node(q, state)
    n.q[action] += alpha * (reward + gamma * top - n.q[action])

if __name__ == "__main__":
    main(globals())
