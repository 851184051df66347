from collections import defaultdict
import numpy as np
from environments.cartpole.script import main

GAMMA = 0.95
VEL = np.array([-1.0, 0.0, 1.0])
ANG = np.array([-0.14, -0.07, 0.0, 0.07, 0.14])
ANGVEL = np.array([-1.0, 0.0, 1.0])

def new_table():
    return defaultdict(lambda: [0.0, 0.0])

def shape_reward(observation, reward, terminated):
    return -5 if terminated else reward

def discretize(observation):
    position, velocity, angle, angular_velocity = observation
    return (int(np.digitize(velocity, VEL)), int(np.digitize(angle, ANG)),
            int(np.digitize(angular_velocity, ANGVEL)))

def select(q, state):
    return int(np.argmax(q[state]))

def choose_action(q, state, epsilon):
    if np.random.random() < epsilon:
        return int(np.random.choice([0, 1]))
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    best = np.argmax(q[next_state])
    future = 0 if terminated else gamma * best
    q[state][action] += alpha * (reward + future - q[state][action])

def learning_rate(episode):
    return max(0.1, 1 / np.sqrt(episode + 1))

def exploration_rate(episode):
    return max(0.05, 0.996 ** episode)

if __name__ == "__main__":
    main(globals())
