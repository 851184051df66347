import numpy as np
from collections import defaultdict
from functools import partial
from environments.maze.script import main
GAMMA = 0.95
new_table = partial(defaultdict, partial(np.full, 4, 25.0))

def learning_rate(episode: int) -> float:
    return 0.95

def exploration_rate(episode: int) -> float:
    return float(np.clip(1 - episode / 2000, .3, 1))

def encode(maze, position, hearts) -> bytes:
    return np.array([*position, *hearts], dtype=np.int16).tobytes()

def state_count(maze) -> int:
    return int(maze.height * maze.width * np.exp2(len(maze.hearts)))

def select(q, state) -> int:
    return int(np.nanargmax(q[state]))

def choose_action(q, state, epsilon) -> int:
    return np.random.randint(0, 3) if np.random.rand() < epsilon else select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma) -> None:
    bootstrap = np.where(terminated, 0, q[next_state].max())
    q[state][action] += alpha * (reward + gamma * bootstrap - q[state][action])

if __name__ == "__main__":
    main(globals())
