import random
from collections import defaultdict
from array import array
from environments.maze.physics import DISCOUNT
from environments.maze.script import main
GAMMA = DISCOUNT
CONFIG = {"alpha": 1.0, "epsilon": 0.55}

def new_table():
    return defaultdict(lambda: array("d", [0] * 4))

def learning_rate(episode):
    return CONFIG["alpha"]

def exploration_rate(episode):
    return CONFIG["epsilon"]

def encode(maze, position, hearts):
    mask = sum(2 ** i for i in range(len(hearts)) if hearts[i])
    return (mask * maze.height + position[0]) * maze.width + position[1]

def state_count(maze):
    return encode(maze, (maze.height - 1, maze.width - 1), [True] * len(maze.hearts)) + 1

def select(q, state):
    return max(zip(q[state], range(4)))[1]

def choose_action(q, state, epsilon):
    if random.random() > epsilon:
        return random.randrange(4)
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    discount = 0 if terminated else gamma
    q[state][action] += alpha * (reward + discount * max(q[next_state]) - q[state][action])

if __name__ == "__main__":
    main(globals())
