import numpy as np
import settings as cfg
from settings import GAMMA
from environments.cartpole.script import main

def new_table():
    return np.random.uniform(-0.01, 0.01, (2, int(np.prod(cfg.SHAPE))))

def shape_reward(observation, reward, terminated):
    return reward - (observation[2] / .21) ** 2

def discretize(observation):
    share = (np.asarray(observation)[1:] / cfg.LIMIT + 1) / 2
    return np.ravel_multi_index(np.floor(share * cfg.SHAPE).astype(int), cfg.SHAPE, mode="clip")

def select(q, state):
    return q[:, state].argmax()

def choose_action(q, state, epsilon):
    return np.random.randint(2) if np.random.binomial(1, epsilon) else select(q, state)

def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    y = np.where(terminated, reward, reward + gamma * q[:, next_state].max())
    q[action, state] += alpha * (y - q[action, state])
    return q

def learning_rate(episode):
    return 0.3 / (1 + episode / 500)

def exploration_rate(episode):
    return 1.0  # off-policy, so the greedy test counts

if __name__ == "__main__":
    main(globals())
