import random
from collections import defaultdict
from environments.cartpole.script import main

GAMMA = 0.99
WIDTHS = [1.2, 1.0, 0.06, 0.6]

def new_table():
    return defaultdict(lambda: [0.0, 0.0])

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    cells = []
    for value, width in zip(observation, WIDTHS):
        cells.append(max(-3, min(2, int(value // width))))
    return cells

def select(q, state):
    row = q[state]
    return row.index(max(row))

def choose_action(q, state, epsilon):
    return select(q, state) if random.random() >= epsilon else random.randrange(2)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    later = 0 if terminated else max(q[next_state])
    q[state][action] = (1 - alpha) * q[state][action] + alpha * (reward + gamma * later)

def learning_rate(episode):
    return 30 / (100 + episode)

def exploration_rate(episode):
    return 50 / (50 + episode)

if __name__ == "__main__":
    main(globals())
