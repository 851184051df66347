import math
import random
from collections import defaultdict
from environments.cartpole.script import main

GAMMA = 0.99
# (until episode, alpha, epsilon)
PHASES = [(150, 0.4, 0.8), (300, 0.25, 0.4), (450, 0.1, 0.1), (math.inf, 0.03, 0.01)]

def new_table():
    return defaultdict(lambda: [0, 0])

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    degrees = math.degrees(observation[2])
    a = max(-3, min(2, math.floor(degrees / 3)))
    w = max(-3, min(3, round(observation[3] / 0.3)))
    return f"{a},{w}"

def select(q, state):
    best = max(q[state])
    return random.choice([a for a in (0, 1) if q[state][a] == best])

def choose_action(q, state, epsilon):
    if random.random() < epsilon:
        return random.randrange(2)
    else:
        return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    sample = reward if terminated else reward + gamma * max(q[next_state])
    q[state][action] += alpha * (sample - q[state][action])

def learning_rate(episode):
    return next(alpha for end, alpha, _ in PHASES if episode < end)

def exploration_rate(episode):
    return next(eps for end, _, eps in PHASES if episode < end)

if __name__ == "__main__":
    main(globals())
