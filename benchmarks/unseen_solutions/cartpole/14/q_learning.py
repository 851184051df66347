import random
from grid import Grid
from environments.cartpole.script import main
GAMMA = .99
GRID = Grid({1: [-.5, .5], 2: [-.08, -.02, 0, .02, .08], 3: [-.7, -.2, .2, .7]})

class Table(dict):
    def __missing__(self, key):
        self[key] = [5., 5.]
        return self[key]

def new_table() -> Table:
    return Table()

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    return GRID(observation)

def select(q: Table, state) -> int:
    return max(enumerate(q[state]), key=lambda p: p[1])[0]

def choose_action(q: Table, state, epsilon: float) -> int:
    if (roll := random.random()) < epsilon:
        return 0 if roll < .5 else 1
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    tail = 0 if terminated else gamma * max(q[next_state])
    q[state][action] = (1 - alpha) * q[state][action] + alpha * (reward + tail)

def learning_rate(episode):
    return 60 / (150 + episode)

def exploration_rate(episode):
    return max(0., 1 - episode / 400) ** 2

if __name__ == "__main__":
    main(globals())
