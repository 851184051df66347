import itertools, random, collections
from environments.maze.script import main
GAMMA = 0.95

def new_table():
    return collections.defaultdict(lambda: [0] * 4)

def learning_rate(episode):
    return 0.95

def exploration_rate(episode):
    return max(0.4, 1 - episode / 1000)

def encode(maze, position, hearts):
    return (*position, *hearts)

def state_count(maze):
    return len(list(itertools.product(range(maze.height), range(maze.width), *[(0, 1) for _ in maze.hearts])))

def select(q, state):
    return 3 - q[state][::-1].index(max(q[state]))

def choose_action(q, state, epsilon):
    weights = [epsilon / 4] * 4
    weights[select(q, state)] += 1 - epsilon
    return random.choices(range(4), weights)[0]

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    # exits and hazards stay at 0, so no special case
    q[state][action] += alpha * (reward + 0.95 * max(q[next_state]) - q[state][action])

if __name__ == "__main__":
    main(globals())
