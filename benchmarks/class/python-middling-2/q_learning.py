import random
from collections import defaultdict
from environments.cartpole.script import main

GAMMA = 0.9

def new_table():
    return defaultdict(lambda: [0.0, 0.0])

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    position, velocity, angle, angular_velocity = observation
    # leaning right? falling right?
    return (angle > 0, angular_velocity > 0)

def select(q, state):
    if q[state][0] > q[state][1]:
        return 0
    else:
        return 1

def choose_action(q, state, epsilon):
    r = random.random()
    if r < epsilon:
        return random.randint(0, 1)
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    if terminated:
        value = reward
    else:
        value = reward + gamma * max(q[next_state][0], q[next_state][1])
    q[state][action] = (1 - alpha) * q[state][action] + alpha * value

def learning_rate(episode):
    return 0.2 if episode < 500 else 0.1

def exploration_rate(episode):
    return 0.5 if episode < 500 else 0.2

if __name__ == "__main__":
    main(globals())
