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
    return 2 * np.tanh(np.tanh(observations @ weights["w1"] + weights["b1"]) @ weights["w2"] + weights["b2"])


def unflatten(vector, hidden):
    """Task: cut a vector of 5 * hidden + 1 numbers into a dict of w1, b1, w2 and b2."""
    w1 = np.zeros((3, hidden))
    b1 = np.zeros(hidden)
    w2 = np.zeros((hidden, 1))
    for j in range(hidden):
        for i in range(3):
            w1[i][j] = vector[i * hidden + j]
        b1[j] = vector[3 * hidden + j]
        w2[j][0] = vector[4 * hidden + j]
    return {"w1": w1, "b1": b1, "w2": w2, "b2": np.array([vector[-1]])}


def mean_return(weights, starts, steps):
    """Task: play one episode of that many steps from each of the states `starts`. Return the mean of their returns."""
    g = 0
    for _ in range(steps):
        starts, r = step(starts, act(weights, observe(starts)))
        g += r.mean()
    return g


def sample(mean, std, count, rng):
    """Task: `count` candidates, of shape (count, len(mean)). Each number is drawn from its own normal distribution."""
    return np.array([mean + std * rng.normal() for _ in range(count)])


def refit(candidates, returns, elite_count):
    """Task: the mean and the standard deviation of each number, among the candidates with the highest returns."""
    best = np.argsort(returns)[::-1][:elite_count]
    return np.mean(candidates[best], axis=0, dtype=np.float32), np.std(candidates[best], axis=0, dtype=np.float32)


def train(seed=0, generations=60):
    """Task: search for good weights, and return them as a dict. The grader does not run this."""
    rng, m, s = np.random.default_rng(seed), np.zeros(5 * HIDDEN + 1), np.ones(5 * HIDDEN + 1)
    for noise in np.linspace(0.2, 0, generations):
        c, x = np.array(sample(m, s, 40, rng)), random_starts(48, rng)
        m, s = refit(c, np.array([mean_return(unflatten(v, HIDDEN), x, STEPS) for v in c]), 8)
        s = np.add(s, noise)
    return unflatten(np.array(m), HIDDEN)


if __name__ == "__main__":
    np.savez("policy.npz", **train())
