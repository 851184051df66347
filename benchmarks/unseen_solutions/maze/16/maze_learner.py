import random
from environments.maze.script import main
GAMMA = 0.95
MOVES = ("up", "right", "down", "left")

def new_table():
    return {m: {} for m in MOVES}

def learning_rate(episode):
    return 0.75

def exploration_rate(episode):
    return 0.8

def encode(maze, position, hearts):
    return (tuple(position), tuple(p for p, there in zip(maze.hearts, hearts) if there))

def state_count(maze):
    return len([1 for r in range(maze.height) for c in range(maze.width)]) * 2 ** len(maze.hearts)

def select(q, state):
    return MOVES.index(max(MOVES, key=lambda m: q[m].get(state, 0)))

def choose_action(q, state, epsilon):
    if random.random() < epsilon:
        return MOVES.index(random.choice(MOVES))
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    column = q[MOVES[action]]
    if terminated:
        column[state] = reward
        return
    best = max(c.get(next_state, 0) for c in q.values())
    column[state] = (1 - alpha) * column.get(state, 0) + alpha * (reward + gamma * best)

if __name__ == "__main__":
    main(globals())
