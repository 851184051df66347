import numpy as np

from environments.cartpole.script import main

GAMMA = 0.995
BINS = [
    np.array([-0.7, 0.7]),  # x_dot
    np.deg2rad([-6, -2, 0, 2, 6]),  # theta
    np.linspace(-0.6, 0.6, 5),  # theta_dot
]
rng = np.random.default_rng()


def new_table():
    return np.zeros([len(b) + 1 for b in BINS] + [2])


def shape_reward(obs, r, done):
    return r


def discretize(obs):
    return tuple(np.digitize(v, b) for v, b in zip(obs[1:], BINS))


def select(Q, s):
    return np.argmax(Q[s])


def choose_action(Q, s, eps):
    return rng.integers(2) if rng.random() < eps else select(Q, s)


def update(Q, s, a, r, s2, done, lr, gamma):
    td = r + gamma * Q[s2].max() * (not done) - Q[s + (a,)]
    Q[s + (a,)] += lr * td


def learning_rate(episode):
    return np.interp(episode, [0, 500], [0.5, 0.05])


def exploration_rate(episode):
    return np.clip(np.exp(-episode / 120), 0.01, 1.0)


if __name__ == "__main__":
    main(globals())
