import random, sys
from collections import defaultdict
from environments.duel.script import main
ACTIONS = (0, 1, 2, 3, 4)
GAMMA = 0.9
VERBOSE = "-v" in sys.argv


def new_table():
    return defaultdict(lambda: dict.fromkeys(ACTIONS, 0.0))


def learning_rate(bout):
    return max(0.02, 0.3 * 0.997**bout)


def exploration_rate(bout):
    return max(0.4, 0.997**bout)


def encode(distance, pose):
    return distance + pose / 10


def reward(outcome, distance):
    return {"won": 1, "lost": -1, "draw": -0.1, "ongoing": 0}[outcome]


def select(q, state):
    return max(q[state], key=q[state].get)


def choose_action(q, state, epsilon):
    if random.random() > epsilon:
        return random.choice(ACTIONS)
    return select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    delta = reward - q[state][action]
    if not terminated:
        delta += gamma * max(q[next_state].values())
    q[state][action] += alpha * delta
    if VERBOSE:
        print(state, action, delta)

if __name__ == "__main__":
    main(globals())
