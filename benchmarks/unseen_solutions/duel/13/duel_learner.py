import random
from environments.duel.script import main
ACTIONS = (0, 1, 2, 3, 4)
GAMMA = 0.95
PAY = {"won": 1, "lost": -1, "draw": 0, "ongoing": 0.5}


class Table(dict):
    def __missing__(self, key):
        self[key] = [0.0] * 5
        return self[key]


def new_table():
    return Table()


def learning_rate(bout):
    return 1 / (4 + bout / 40)


def exploration_rate(bout):
    return max(0.35, 1 - 0.002 * bout)


def encode(distance, pose):
    return pose, distance


def reward(outcome, distance):
    return PAY[outcome]


def select(q, state):
    return q[state].index(max(q[state]))


def choose_action(q, state, epsilon):
    if epsilon > random.random():
        return random.choice(ACTIONS)
    return select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    row = q[state]
    row[action] = (1 - alpha) * row[action] + alpha * (reward + gamma * (1 - terminated) * max(q[next_state]))

if __name__ == "__main__":
    main(globals())
