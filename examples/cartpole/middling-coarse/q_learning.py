import random
from collections import defaultdict

from environments.cartpole.script import main

GAMMA = 0.9


def new_table():
    return defaultdict(lambda: [0.0, 0.0])


def shape_reward(observation, reward, terminated):
    return reward


def discretize(observation):
    # the angle is what matters, so we only use that
    angle = observation[2]
    if angle < -0.05:
        return "far left"
    elif angle < 0:
        return "left"
    elif angle < 0.05:
        return "right"
    else:
        return "far right"


def select(q, state):
    if q[state][0] >= q[state][1]:
        return 0
    else:
        return 1


def choose_action(q, state, epsilon):
    if random.random() > epsilon:
        return select(q, state)
    else:
        return random.choice([0, 1])


def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    if terminated:
        q[state][action] = (1 - alpha) * q[state][action] + alpha * reward
    else:
        q[state][action] = (1 - alpha) * q[state][action] + alpha * (reward + gamma * max(q[next_state]))


def learning_rate(episode):
    return 0.1 if episode < 1000 else 0.02


def exploration_rate(episode):
    return 0.6 if episode < 1000 else 0.1


if __name__ == "__main__":
    main(globals())
