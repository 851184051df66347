from collections import defaultdict
from environments.cartpole.script import main

ACTIONS = (0, 1)
GAMMA = 0.95

def new_table():
    return defaultdict(lambda: [0.0, 0.0])

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    position, velocity, angle, angular_velocity = observation
    return (np.digitize(angle, [-0.1, -0.05, 0, 0.05, 0.1]),
            np.digitize(angular_velocity, [-1, -0.3, 0.3, 1]))

def select(q, state):
    return ACTIONS[np.argmax(q[state])]

def choose_action(q, state, epsilon):
    if np.random.random() < epsilon:
        return np.random.choice(ACTIONS)
    return select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    g = reward if terminated else reward + gamma * np.max(q[next_state])
    q[state][action] = (1 - alpha) * q[state][action] + alpha * g

def learning_rate(episode):
    return 0.25 if episode < 400 else 0.08

def exploration_rate(episode):
    return np.exp(-episode / 200)

if __name__ == "__main__":
    main(globals())
