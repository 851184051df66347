import random
from environments.maze.script import main
GAMMA = 0.95
ids = {}
steps = 0

def new_table():
    print("fresh table after", steps, "steps")
    return [{} for _ in range(4)]

def learning_rate(episode):
    return 0.99

def exploration_rate(episode):
    return 1.0 if episode < 100 else 0.6

def encode(maze, position, hearts):
    return ids.setdefault((tuple(position), tuple(hearts)), len(ids))

def state_count(maze):
    return 2 ** len(maze.hearts) * maze.width * maze.height

def values(q, s):
    return [d.get(s, -2.0) for d in q]

def select(q, state):
    v = values(q, state)
    return random.choice([a for a in range(4) if v[a] == max(v)])

def choose_action(q, state, epsilon):
    if random.random() < epsilon:
        return int(random.random() * 4)
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    global steps
    steps += 1
    ahead = 0 if terminated else max(values(q, next_state))
    q[action][state] = values(q, state)[action] * (1 - alpha) + (reward + gamma * ahead) * alpha

if __name__ == "__main__":
    main(globals())
