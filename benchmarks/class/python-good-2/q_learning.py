import math
import random
from collections import defaultdict
from environments.cartpole.script import main

GAMMA = 0.995

def new_table():
    return defaultdict(lambda: [0.0, 0.0])

def shape_reward(observation, reward, terminated):
    return reward

def bucket(x, limit, n):
    i = int((x + limit) / (2 * limit) * n)
    return min(n - 1, max(0, i))

def discretize(observation):
    # the cart hardly mattered in my runs, so only the pole is used
    return (bucket(observation[2], 0.21, 6), bucket(observation[3], 1.0, 5))

def select(q, state):
    values = q[state]
    return values.index(max(values))

def choose_action(q, state, epsilon):
    return random.randint(0, 1) if random.random() < epsilon else select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    future = 0 if terminated else max(q[next_state])
    q[state][action] += alpha * (reward + gamma * future - q[state][action])

def learning_rate(episode):
    return max(0.05, min(0.5, 1 - math.log10((episode + 1) / 30)))

def exploration_rate(episode):
    return max(0.01, min(1.0, 1 - math.log10((episode + 1) / 30)))

if __name__ == "__main__":
    main(globals())
