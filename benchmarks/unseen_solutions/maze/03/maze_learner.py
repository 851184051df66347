import random
from itertools import compress
from environments.maze.script import main
GAMMA = .95
START = 50.0

def new_table():
    return dict()

def learning_rate(episode):
    return 1

def exploration_rate(episode):
    return .5

def encode(maze, position, hearts):
    return tuple(position), frozenset(compress(maze.hearts, hearts))

def state_count(maze):
    return (maze.height * maze.width - len(maze.walls)) * pow(2, len(maze.hearts))

def select(q, state):
    return max((q.get((state, a), START), random.random(), a) for a in range(4))[-1]

def choose_action(q, state, epsilon):
    return select(q, state) if random.random() >= epsilon else random.randrange(4)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    if not terminated:
        reward += gamma * max(q.get((next_state, a), START) for a in range(4))
    old = q.get((state, action), START)
    q[state, action] = old + alpha * (reward - old)

if __name__ == "__main__":
    main(globals())
