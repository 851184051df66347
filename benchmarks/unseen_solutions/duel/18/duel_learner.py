import numpy as np
import matplotlib.pyplot as plt
from environments.duel.script import main
ACTIONS = (0, 1, 2, 3, 4)
GAMMA = 0.8
gen = np.random.RandomState(3)


def new_table():
    return np.full((5, 45), 0.1)


def learning_rate(bout):
    return 0.3 / np.sqrt(1 + bout / 20)


def exploration_rate(bout):
    return 0.55


def encode(distance, pose):
    return np.ravel_multi_index((distance, pose), (9, 5))


def reward(outcome, distance):
    return 1 if outcome == "won" else 0 if outcome == "ongoing" else -1


def select(q, state):
    return q[:, state].argmax()


def choose_action(q, state, epsilon):
    return gen.choice(5) if gen.rand() < epsilon else select(q, state)


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    q[action, state] += alpha * (reward + gamma * q[:, next_state].max() - q[action, state])

plt.plot(learning_rate(np.arange(1500)))
plt.show()

if __name__ == "__main__":
    main(globals())
