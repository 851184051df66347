"""Swing a pendulum up with a small network, trained by the cross-entropy method.

`python policy.py` trains it, and writes policy.npz. Hand that in with this file.
"""

import numpy as np
from numpy.typing import NDArray

Weights = dict[str, NDArray]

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


def act(weights: Weights, observations: NDArray) -> NDArray:
    hidden = np.tanh(np.einsum("ni,ih->nh", observations, weights["w1"]) + weights["b1"])
    return MAX_TORQUE * np.tanh(np.einsum("nh,ho->no", hidden, weights["w2"]) + weights["b2"])


def unflatten(vector: NDArray, hidden: int) -> Weights:
    shapes = {"w1": (3, hidden), "b1": (hidden,), "w2": (hidden, 1), "b2": (1,)}
    weights, at = {}, 0
    for name, shape in shapes.items():
        size = int(np.prod(shape))
        weights[name] = np.reshape(vector[at : at + size], shape).copy()
        at += size
    assert at == len(vector)
    return weights


def mean_return(weights: Weights, starts: NDArray, steps: int) -> float:
    states, totals = starts.copy(), np.zeros(len(starts))
    for _ in range(steps):
        states, rewards = step(states, act(weights, observe(states)))
        totals += rewards
    return float(totals.mean())


def sample(mean: NDArray, std: NDArray, count: int, rng: np.random.Generator) -> NDArray:
    return mean + std * rng.standard_normal((count, mean.size))


def refit(candidates: NDArray, returns: NDArray, elite_count: int) -> tuple[NDArray, NDArray]:
    elite = candidates[np.argpartition(returns, -elite_count)[-elite_count:]]
    return elite.mean(axis=0), elite.std(axis=0, ddof=1)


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
