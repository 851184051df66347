import random
from environments.maze.script import main
GAMMA = 0.95

def new_table():
    return {}

def learning_rate(episode):
    return 0.9

def exploration_rate(episode):
    return 0.7

def encode(maze, position, hearts):
    s = str(position[0]) + "," + str(position[1]) + ","
    for h in hearts:
        s = s + ("Y" if h else "N")
    return s

def state_count(maze):
    n = maze.width * maze.height
    for h in maze.hearts:
        n = n * 2
    return n

def select(q, state):
    if state not in q:
        return random.randint(0, 3)
    best = 0
    for i in range(1, 4):
        if q[state][i] > q[state][best]:
            best = i
    return best

def choose_action(q, state, epsilon):
    if random.random() * 100 < epsilon * 100:
        return random.randint(0, 3)
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    if state not in q:
        q[state] = [0, 0, 0, 0]
    m = 0
    if next_state in q and not terminated:
        m = max(q[next_state])
    q[state][action] = (1 - alpha) * q[state][action] + alpha * (reward + gamma * m)

if __name__ == "__main__":
    main(globals())
