import numpy as np
from environments.cartpole.script import main

GAMMA = 0.995
BINS = {"angle": [-0.1, -0.04, 0, 0.04, 0.1], "rate": [-0.9, -0.45, -0.15, 0.15, 0.45, 0.9]}

def new_table():
    return np.zeros((len(BINS["angle"]) + 1, len(BINS["rate"]) + 1, 2), dtype=np.float64)

def shape_reward(observation, reward, terminated):
    return reward

def discretize(observation):
    obs = np.asarray(observation)
    return int(np.digitize(obs[2], BINS["angle"])), int(np.digitize(obs[3], BINS["rate"]))

def select(q, state):
    return q[state].argmax().item()

def choose_action(q, state, epsilon):
    probs = np.full(2, epsilon / 2)
    probs[select(q, state)] += 1 - epsilon
    return np.random.choice(2, p=probs)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    td_target = reward + (1 - int(terminated)) * gamma * np.max(q[next_state])
    q[state][action] = (1 - alpha) * q[state][action] + alpha * td_target

def decay(start, end, half_life, episode):
    return end + (start - end) * np.power(0.5, episode / half_life)

def learning_rate(episode):
    return decay(0.6, 0.02, 120, episode)

def exploration_rate(episode):
    return decay(1.0, 0.0, 90, episode)

if __name__ == "__main__":
    main(globals())
