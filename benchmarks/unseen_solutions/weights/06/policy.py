"""Swing a pendulum up with a small network, trained by the cross-entropy method.

`python policy.py` trains it, and writes policy.npz. Hand that in with this file.
"""

import numpy as np

HIDDEN = 8
MAX_TORQUE = 2.0
STEPS = 200  # of an episode


def random_starts(count, rng):
    """States of shape (count, 2): the angle from upright, and its speed."""
    return rng.uniform([-np.pi, -1], [np.pi, 1], size=(count, 2))


def observe(states):
    """What the policy sees, of shape (n, 3): the angle's cosine and sine, and its speed."""
    angle, speed = states.T
    return np.stack([np.cos(angle), np.sin(angle), speed], axis=1)


def step(states, torques):
    """Moves n pendulums on, as Pendulum-v1 does. `torques` has shape (n, 1). Returns the next states, and n rewards."""
    angle, speed = states.T
    torque = np.clip(np.asarray(torques)[:, 0], -MAX_TORQUE, MAX_TORQUE)
    from_upright = (angle + np.pi) % (2 * np.pi) - np.pi
    rewards = -(from_upright**2 + 0.1 * speed**2 + 0.001 * torque**2)
    speed = np.clip(speed + (15 * np.sin(angle) + 3 * torque) * 0.05, -8, 8)
    return np.stack([angle + speed * 0.05, speed], axis=1), rewards


def act(weights, observations):
    """Task: the torques, of shape (n, 1), for observations of shape (n, 3). `weights` has w1, b1, w2 and b2."""
    w = {k: np.asarray(v, dtype=np.float32) for k, v in weights.items()}
    h = np.tanh(np.asarray(observations, dtype=np.float32).dot(w["w1"]) + w["b1"])
    return (2 * np.tanh(h.dot(w["w2"]) + w["b2"])).reshape(-1, 1)


def unflatten(vector, hidden):
    """Task: cut a vector of 5 * hidden + 1 numbers into a dict of w1, b1, w2 and b2."""
    v, H = np.array(vector, dtype=np.float32), hidden
    return {"w1": v[: 3 * H].reshape(3, H), "b1": v[3 * H : 4 * H], "w2": v[4 * H : 5 * H].reshape(H, 1), "b2": v[5 * H :]}


def mean_return(weights, starts, steps):
    """Task: play one episode of that many steps from each of the states `starts`. Return the mean of their returns."""
    rewards = np.empty((steps, len(starts)), dtype=np.float32)
    s = starts
    for t in range(steps):
        s, rewards[t] = step(s, act(weights, observe(s)))
    return rewards.sum(axis=0).mean()


def sample(mean, std, count, rng):
    """Task: `count` candidates, of shape (count, len(mean)). Each number is drawn from its own normal distribution."""
    return (np.random.randn(count, len(mean)) * std + mean).astype(np.float32)


def refit(candidates, returns, elite_count):
    """Task: the mean and the standard deviation of each number, among the candidates with the highest returns."""
    best = np.argsort(returns)[::-1][:elite_count]
    return np.mean(candidates[best], axis=0, dtype=np.float32), np.std(candidates[best], axis=0, dtype=np.float32)


def train(seed=0, generations=60):
    """Task: search for good weights, and return them as a dict. The grader does not run this."""
    rng = np.random.default_rng(seed)
    mean = np.zeros(5 * HIDDEN + 1)
    std = np.ones(5 * HIDDEN + 1)
    for g in range(generations):
        starts = random_starts(48, rng)
        candidates = sample(mean, std, 40, rng)
        returns = []
        for c in candidates:
            returns.append(mean_return(unflatten(c, HIDDEN), starts, STEPS))
        mean, std = refit(np.array(candidates), np.array(returns), 8)
        std = np.array(std) + 0.2 * (1 - g / generations)
        print("generation", g, "best", max(returns))
    return unflatten(mean, HIDDEN)


if __name__ == "__main__":
    import argparse

    import matplotlib.pyplot as plt

    parser = argparse.ArgumentParser()
    parser.add_argument("--seed", type=int, default=0)
    found = train(parser.parse_args().seed)
    np.savez("policy.npz", **found)
    plt.imshow(found["w1"])
    plt.savefig("w1.png")
