from collections import Counter
from random import random, choice
from environments.binning import bin_of, even_edges
from environments.cartpole.script import main
ACTIONS = (0, 1)
GAMMA = 0.95
TH = even_edges(-0.2, 0.2, bins=8)
OM = even_edges(-2, 2, bins=8)

def new_table():
    return Counter()

def shape_reward(observation, reward, terminated):
    return -200 if terminated else reward

def discretize(observation):
    *_, th, om = observation
    return bin_of(TH, th), bin_of(OM, om)

def select(q, state):
    return max(ACTIONS, key=lambda a: q[state, a])

def choose_action(q, state, epsilon):
    return choice(ACTIONS) if random() < epsilon else select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    # falling already costs 200
    q[state, action] += alpha * (reward + GAMMA * q[next_state, select(q, next_state)] - q[state, action])

def learning_rate(episode):
    return max(.05, .4 * .995 ** episode)

def exploration_rate(episode):
    return .985 ** episode

if __name__ == "__main__":
    main(globals())
