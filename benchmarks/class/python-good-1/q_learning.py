import random
from collections import defaultdict
from environments.binning import bin_of, even_edges
from environments.cartpole.script import main

ACTIONS = (0, 1)
GAMMA = 0.99
ANGLE = even_edges(-0.2, 0.2, bins=6)
SPIN = even_edges(-1.5, 1.5, bins=8)

def new_table():
    return defaultdict(lambda: [0.0, 0.0])

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    position, velocity, angle, angular_velocity = observation
    return bin_of(ANGLE, angle), bin_of(SPIN, angular_velocity)

def select(q, state):
    return 0 if q[state][0] >= q[state][1] else 1

def choose_action(q, state, epsilon):
    if random.random() < epsilon:
        return random.choice(ACTIONS)
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    target = reward
    if not terminated:
        target += gamma * max(q[next_state])
    q[state][action] = (1 - alpha) * q[state][action] + alpha * target

def learning_rate(episode):
    return max(0.05, 0.5 * 0.995 ** episode)

def exploration_rate(episode):
    return max(0.01, 0.99 ** episode)

if __name__ == "__main__":
    main(globals())
