import random
from collections import defaultdict
from environments.maze.script import main
GAMMA = 0.95

def new_table():
    return defaultdict(lambda: {0: 0, 1: 0, 2: 0, 3: 0})

def learning_rate(episode):
    return 0.9

def exploration_rate(episode):
    return 0.7

def encode(maze, position, hearts):
    myState = [position[0], position[1]]
    myState.extend(hearts)
    return tuple(myState)

def state_count(maze):
    cells = maze.height * maze.width
    print("cells:", cells)
    return cells * (2 ** len(maze.hearts))

def select(q, state):
    bestAction = 0
    bestValue = q[state][0]
    for a in [1, 2, 3]:
        if q[state][a] > bestValue:
            bestAction = a
    return bestAction

def choose_action(q, state, epsilon):
    if random.uniform(0, 1) < epsilon:
        a = random.randint(0, 3)
    else:
        a = select(q, state)
    return a

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    if terminated:
        q[state][action] = (1 - alpha) * q[state][action] + alpha * reward
    else:
        q[state][action] = (1 - alpha) * q[state][action] + alpha * (reward + gamma * max(q[next_state].values()))

if __name__ == "__main__":
    main(globals())
