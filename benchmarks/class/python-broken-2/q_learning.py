import random
from collections import defaultdict
from environments.binning import bin_of
from environments.cartpole.script import main

ACTIONS = (0, 1)
GAMMA = 0.9

def new_table():
    return defaultdict(lambda: [0.0, 0.0])

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    position, velocity, angle, angular_velocity = observation
    return (bin_of((-1, 1), position), bin_of((-0.05, 0, 0.05), angle),
            bin_of((-0.5, 0.5), angular_velocity))

def select(q, state):
    if q[state][0] < q[state][1]:
        return 1
    return 0

def choose_action(q, state, epsilon):
    if random.random() < epsilon:
        return random.choice(ACTIONS)
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    # TODO ran out of time
    pass

def learning_rate(episode):
    return 0.1  # TODO

def exploration_rate(episode):
    return 1.0  # TODO

if __name__ == "__main__":
    main(globals())
