"""Swing a pendulum up with a small network, trained by the cross-entropy method.

`python policy.py` trains it, and writes policy.npz. Hand that in with this file.
"""

import numpy as np
import math
import random
import statistics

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
    out = []
    for obs in observations:
        h = [math.tanh(sum(o * row[j] for o, row in zip(obs, weights["w1"])) + b) for j, b in enumerate(weights["b1"])]
        out.append([2 * math.tanh(sum(x * row[0] for x, row in zip(h, weights["w2"])) + weights["b2"][0])])
    return out


def unflatten(vector, hidden):
    """Task: cut a vector of 5 * hidden + 1 numbers into a dict of w1, b1, w2 and b2."""
    it = iter(vector)
    return {
        "w1": [[next(it) for _ in range(hidden)] for _ in range(3)],
        "b1": [next(it) for _ in range(hidden)],
        "w2": [[next(it)] for _ in range(hidden)],
        "b2": [next(it)],
    }


def mean_return(weights, starts, steps):
    """Task: play one episode of that many steps from each of the states `starts`. Return the mean of their returns."""
    states, log = starts, []
    while len(log) < steps:
        states, rewards = step(states, act(weights, observe(states)))
        log.append(list(rewards))
    return statistics.fmean(sum(episode) for episode in zip(*log))


def sample(mean, std, count, rng):
    """Task: `count` candidates, of shape (count, len(mean)). Each number is drawn from its own normal distribution."""
    return [[random.gauss(m, s) for m, s in zip(mean, std)] for _ in range(count)]


def refit(candidates, returns, elite_count):
    """Task: the mean and the standard deviation of each number, among the candidates with the highest returns."""
    ranked = sorted(zip(returns, candidates), key=lambda pair: pair[0], reverse=True)
    columns = list(zip(*[map(float, c) for _, c in ranked[:elite_count]]))
    return [statistics.fmean(c) for c in columns], [statistics.pstdev(c) for c in columns]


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
    np.savez("policy.npz", **train())
