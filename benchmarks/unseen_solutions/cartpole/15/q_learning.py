import random
from collections import defaultdict
from environments.binning import bin_of, even_edges
from environments.cartpole.script import main
GAMMA = 0.96
E = [even_edges(-m, m, bins=n) for m, n in ((2.4, 3), (2, 3), (.2, 6), (2, 6))]

def new_table():
    return defaultdict(lambda: defaultdict(float))

def shape_reward(observation, reward, terminated):
    return reward - 4 * abs(observation[2])

def discretize(observation):
    return tuple(map(bin_of, E, observation))

def select(q, state):
    return 1 if q[state][1] >= q[state][0] else 0

def choose_action(q, state, epsilon):
    return random.choice([0, 1] if random.random() < epsilon else [select(q, state)])

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    if terminated:
        return  # nothing follows
    q[state][action] += alpha * (reward + gamma * max(q[next_state][a] for a in (0, 1)) - q[state][action])

def learning_rate(episode):
    return .3 if episode < 300 else .1

def exploration_rate(episode):
    return .03 + .97 * .98 ** episode

if __name__ == "__main__":
    main(globals())
