import math, random
import matplotlib.pyplot as plt
from environments.duel.script import main
ACTIONS = range(5)
GAMMA = 0.85


def new_table():
    return [[1.0] * 40 for a in ACTIONS]  # q[action][state]


def learning_rate(bout):
    return 0.02 + 0.3 * math.exp(-bout / 300)


def exploration_rate(bout):
    return 0.4 + 0.6 * math.exp(-bout / 200)


def encode(distance, pose):
    return pose * 8 + distance - 1


def reward(outcome, distance):
    return 10 * (outcome == "won") - 10 * (outcome == "lost")


def select(q, state):
    column = [row[state] for row in q]
    return column.index(max(column))


def choose_action(q, state, epsilon):
    return random.choices([random.randrange(5), select(q, state)], [epsilon, 1 - epsilon])[0]


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    target = reward if terminated else reward + gamma * max(row[next_state] for row in q)
    q[action][state] += alpha * (target - q[action][state])

plt.plot([learning_rate(b) for b in range(1500)], label="alpha")
plt.plot([exploration_rate(b) for b in range(1500)], label="epsilon")
plt.legend()
plt.show()

if __name__ == "__main__":
    main(globals())
