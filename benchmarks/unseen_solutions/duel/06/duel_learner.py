import argparse
from collections import defaultdict, deque
import numpy as np
from environments.duel.script import main
ACTIONS = (0, 1, 2, 3, 4)
GAMMA = 0.9
errors = deque(maxlen=1000)


def new_table():
    return defaultdict(lambda: np.random.uniform(-0.01, 0.01, 5))


def learning_rate(bout):
    return 0.25 if bout < 400 else 0.1 if bout < 900 else 0.03


def exploration_rate(bout):
    return 1.0 if bout < 100 else 0.45


def encode(distance, pose):
    return frozenset({("distance", distance), ("pose", pose)})


def reward(outcome, distance):
    if outcome == "ongoing":
        return -0.002 * distance
    return dict(won=1.0, lost=-1.0, draw=-0.5)[outcome]


def select(q, state):
    return np.argsort(q[state])[-1]


def choose_action(q, state, epsilon):
    return np.random.randint(5) if np.random.binomial(1, epsilon) else select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    td = reward + (0 if terminated else gamma * np.amax(q[next_state])) - q[state][action]
    q[state][action] += alpha * td
    errors.append(td)
    return td
if __name__ == "__main__":
    p = argparse.ArgumentParser()
    p.add_argument("--seed", type=int, default=0)
    np.random.seed(p.parse_known_args()[0].seed)
    main(globals())
