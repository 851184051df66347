from collections import Counter, defaultdict
from random import choice, random
from math import prod
from environments.maze.script import main
ACTIONS = range(4)
GAMMA = 19 / 20
PRIMES = [p for p in range(5, 300) if all(p % d for d in range(2, p))]

def new_table():
    return defaultdict(Counter)

def learning_rate(episode):
    return .9

def exploration_rate(episode):
    return .65

def encode(maze, position, hearts):
    r, c = position
    return 2 ** int(r) * 3 ** int(c) * prod(p for p, h in zip(PRIMES, hearts) if h)

def state_count(maze):
    return prod([maze.width, maze.height, 1 << len(maze.hearts)])

def select(q, state):
    return max(ACTIONS, key=q[state].__getitem__)

def choose_action(q, state, epsilon):
    return choice(ACTIONS) if random() < epsilon else select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    v = q[next_state][select(q, next_state)] * (1 - terminated)
    q[state].update({action: alpha * (reward + gamma * v - q[state][action])})

main(globals())
