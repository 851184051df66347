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
    torques = np.zeros((len(observations), 1))
    for i in range(len(observations)):
        hidden = np.tanh(np.dot(observations[i], weights["w1"]) + weights["b1"])
        output = np.dot(hidden, weights["w2"]) + weights["b2"]
        torques[i][0] = 2 * np.tanh(output[0])
    return torques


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
    total = 0
    for start in starts:
        state = np.array([start])
        for t in range(steps):
            state, reward = step(state, act(weights, observe(state)))
            total = total + reward[0]
    return total / len(starts)


def sample(mean, std, count, rng):
    """Task: `count` candidates, of shape (count, len(mean)). Each number is drawn from its own normal distribution."""
    candidates = np.zeros((count, len(mean)))
    for i in range(count):
        for j in range(len(mean)):
            candidates[i][j] = rng.normal(mean[j], std[j])
    return candidates


def refit(candidates, returns, elite_count):
    """Task: the mean and the standard deviation of each number, among the candidates with the highest returns."""
    left = list(range(len(returns)))
    elite = []
    for k in range(elite_count):
        best = left[0]
        for i in left:
            if returns[i] > returns[best]:
                best = i
        left.remove(best)
        elite.append(candidates[best])
    return np.mean(elite, axis=0), np.std(elite, axis=0)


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
