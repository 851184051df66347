import random
import tables
from environments.maze.script import main
GAMMA = 0.95

def new_table():
    return tables.Table()

def learning_rate(episode):
    return .9

def exploration_rate(episode):
    return .6

def encode(maze, position, hearts):
    return f"{position[0]}|{position[1]}|{[int(h) for h in hearts]}"

def state_count(maze):
    free = maze.width * maze.height - len(maze.walls)
    return free * (len(maze.hearts) + 1)

def select(q, state):
    return tables.argmax(q[state])

def choose_action(q, state, epsilon):
    if random.random() >= epsilon:
        return tables.argmax(q[state])
    return random.choice([0, 1, 2, 3])

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    q[state][action] = tables.lerp(q[state][action], reward + (0 if terminated else gamma * max(q[next_state])), alpha)

if __name__ == "__main__":
    main(globals())
