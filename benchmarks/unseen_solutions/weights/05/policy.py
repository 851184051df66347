"""Swing a pendulum up with a small network, trained by the cross-entropy method.

`python policy.py` trains it, and writes policy.npz. Hand that in with this file.
"""

import numpy as np

from nets import Dense, Gaussian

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
    x = np.atleast_2d(observations)
    for i in (1, 2):
        x = Dense(weights[f"w{i}"], weights[f"b{i}"])(x)
    return x * MAX_TORQUE


def unflatten(vector, hidden):
    """Task: cut a vector of 5 * hidden + 1 numbers into a dict of w1, b1, w2 and b2."""
    rows = vector[:-1].reshape(5, hidden)
    return {"w1": rows[:3], "b1": rows[3], "w2": rows[4:].T, "b2": vector[-1:]}


def mean_return(weights, starts, steps):
    """Task: play one episode of that many steps from each of the states `starts`. Return the mean of their returns."""
    def play(states):
        for _ in range(steps):
            states, rewards = step(states, act(weights, observe(states)))
            yield rewards

    return np.mean(sum(play(starts)))


def sample(mean, std, count, rng):
    """Task: `count` candidates, of shape (count, len(mean)). Each number is drawn from its own normal distribution."""
    search = Gaussian(mean, std)
    return np.vstack([search.draw(rng) for _ in range(count)])


def refit(candidates, returns, elite_count):
    """Task: the mean and the standard deviation of each number, among the candidates with the highest returns."""
    fitted = Gaussian.fit(candidates[np.argsort(-returns)[:elite_count]])
    return fitted.mean, fitted.std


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
