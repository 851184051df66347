import enum
import logging
import random
from collections import defaultdict, namedtuple
from environments.binning import bin_of
from environments.cartpole.script import main
log = logging.getLogger(__name__)
State = namedtuple("State", "x theta omega")
GAMMA = 0.99

class Push(enum.IntEnum):
    LEFT = 0
    RIGHT = 1

class Cell:
    def __init__(self):
        self.value = 20.0
        self.visits = 0

def new_table():
    return defaultdict(lambda: {p: Cell() for p in Push})

def shape_reward(observation, reward, terminated):
    return reward - .1 * abs(observation[0])

def discretize(observation):
    return State(bin_of((-1.5, 1.5), observation[0]), bin_of((-.09, -.02, 0, .02, .09), observation[2]), bin_of((-.8, -.2, .2, .8), observation[3]))

def select(q, state):
    return max(random.sample(list(Push), 2), key=lambda p: q[state][p].value)

def choose_action(q, state, epsilon):
    if random.random() < epsilon:
        log.debug("exploring in %s", state)
        return random.choice(list(Push))
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    cell = q[state][action]
    ahead = 0 if terminated else max(c.value for c in q[next_state].values())
    cell.value += alpha * (reward + gamma * ahead - cell.value)
    cell.visits += 1

def learning_rate(episode):
    return [.4, .25, .12, .06][min(episode // 120, 3)]

def exploration_rate(episode):
    return .5 ** (episode // 50)
if __name__ == "__main__":
    if input("Train? [y/n] ") == "y":
        main(globals())
