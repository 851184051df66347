import numpy as np
from environments.maze.script import main
GAMMA = 0.95

def new_table():
    return {}

def get(q, s):
    if s not in q:
        q[s] = np.zeros(4)
    return q[s]

def learning_rate(episode):
    return 1.0

def exploration_rate(episode):
    return max(.5, .999 ** episode)

def encode(maze, position, hearts):
    code = position[0] * maze.height + position[1]
    for h in hearts:
        code = 2 * code + int(h)
    return code

def state_count(maze):
    return maze.height * maze.width * 2 ** len(maze.hearts)

def select(q, state):
    return get(q, state).argmax().item()

def choose_action(q, state, epsilon):
    if np.random.random() < epsilon:
        return np.random.randint(4)
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    y = reward + gamma * get(q, next_state).max() * (not terminated)
    get(q, state)[action] += alpha * (y - get(q, state)[action])

if __name__ == "__main__":
    main(globals())
