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
    w1, b1, w2, b2 = (weights[k] for k in ("w1", "b1", "w2", "b2"))
    z = np.matmul(np.tanh(np.matmul(observations, w1) + b1), w2) + b2
    return np.clip(MAX_TORQUE * np.tanh(z), -MAX_TORQUE, MAX_TORQUE)


def unflatten(vector, hidden):
    """Task: cut a vector of 5 * hidden + 1 numbers into a dict of w1, b1, w2 and b2."""
    w1 = vector[: 3 * hidden].reshape(3, hidden)
    rest = vector[3 * hidden :]
    return {"w1": w1, "b1": rest[:HIDDEN], "w2": rest[HIDDEN:-1].reshape(-1, 1), "b2": rest[-1:]}


def mean_return(weights, starts, steps):
    """Task: play one episode of that many steps from each of the states `starts`. Return the mean of their returns."""
    g = 0
    for _ in range(steps):
        starts, r = step(starts, act(weights, observe(starts)))
        g += r.mean()
    return g


def sample(mean, std, count, rng):
    """Task: `count` candidates, of shape (count, len(mean)). Each number is drawn from its own normal distribution."""
    return (np.random.randn(count, len(mean)) * std + mean).astype(np.float32)


def refit(candidates, returns, elite_count):
    """Task: the mean and the standard deviation of each number, among the candidates with the highest returns."""
    e = candidates[np.argsort(returns)[-elite_count:]]
    return e.mean(0), e.std(0)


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
