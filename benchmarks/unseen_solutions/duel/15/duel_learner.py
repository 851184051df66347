from collections import defaultdict, namedtuple
import numpy as np
from environments.duel.script import main
ACTIONS = (0, 1, 2, 3, 4)
GAMMA = 0.9
State = namedtuple("State", "distance pose")


def new_table():
    return defaultdict(lambda: np.ones(5))


def learning_rate(bout):
    return max(0.02, 0.3 * np.exp(-bout / 350))


def exploration_rate(bout):
    return max(0.4, np.exp(-bout / 350))


def encode(distance, pose):
    return State(distance, pose)


def reward(outcome, distance):
    return {"won": 4.0, "lost": -4.0, "draw": -1.0}.get(outcome, -0.02)


def select(q, state):
    return np.argmax(q[state])


def choose_action(q, state, epsilon):
    if np.random.rand() < epsilon:
        return np.random.randint(0, 4)
    return select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    target = reward + np.where(terminated, 0, gamma * np.max(q[next_state]))
    q[state][action] += alpha * (target - q[state][action])

if __name__ == "__main__":
    main(globals())
