import random
from collections import defaultdict
from environments.cartpole.script import main

GAMMA = 0.99

def new_table():
    return defaultdict(lambda: [0.0, 0.0])

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    pos, vel, ang, angvel = observation
    return round(ang * 20), round(max(-2, min(2, angvel)) * 2)

def select(q, state):
    return max(range(2), key=q[state].__getitem__)

def choose_action(q, state, epsilon):
    if random.random() < epsilon:
        return random.choice((0, 1))
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    target = reward
    if not terminated:
        target = reward + gamma * q[next_state][action]
    q[state][action] = q[state][action] + alpha * (target - q[state][action])

def learning_rate(episode):
    return max(0.05, 0.4 * 0.997 ** episode)

def exploration_rate(episode):
    return max(0.05, 0.995 ** episode)

if __name__ == "__main__":
    main(globals())
