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
    # BEGIN SOLUTION
    hidden = np.tanh(observations @ weights["w1"] + weights["b1"])
    return MAX_TORQUE * np.tanh(hidden @ weights["w2"] + weights["b2"])
    # STARTER: return None  # TODO
    # END SOLUTION


def unflatten(vector, hidden):
    """Task: cut a vector of 5 * hidden + 1 numbers into a dict of w1, b1, w2 and b2."""
    # BEGIN SOLUTION
    w1, b1, w2, b2 = np.split(vector, [3 * hidden, 4 * hidden, 5 * hidden])
    return {"w1": w1.reshape(3, hidden), "b1": b1, "w2": w2.reshape(hidden, 1), "b2": b2}
    # STARTER: return None  # TODO
    # END SOLUTION


def mean_return(weights, starts, steps):
    """Task: play one episode of that many steps from each of the states `starts`. Return the mean of their returns."""
    # BEGIN SOLUTION
    states = starts
    returns = np.zeros(len(starts))
    for _ in range(steps):
        states, rewards = step(states, act(weights, observe(states)))
        returns += rewards
    return returns.mean()
    # STARTER: return None  # TODO
    # END SOLUTION


def sample(mean, std, count, rng):
    """Task: `count` candidates, of shape (count, len(mean)). Each number is drawn from its own normal distribution."""
    # BEGIN SOLUTION
    return mean + std * rng.standard_normal((count, len(mean)))
    # STARTER: return None  # TODO
    # END SOLUTION


def refit(candidates, returns, elite_count):
    """Task: the mean and the standard deviation of each number, among the candidates with the highest returns."""
    # BEGIN SOLUTION
    elite = candidates[np.argsort(returns)[-elite_count:]]
    return elite.mean(axis=0), elite.std(axis=0)
    # STARTER: return None  # TODO
    # END SOLUTION


def train(seed=0, generations=60):
    """Task: search for good weights, and return them as a dict. The grader does not run this."""
    rng = np.random.default_rng(seed)
    mean = np.zeros(5 * HIDDEN + 1)
    std = np.ones(5 * HIDDEN + 1)
    # BEGIN SOLUTION
    for generation in range(generations):
        starts = random_starts(48, rng)
        candidates = sample(mean, std, 40, rng)
        returns = np.array([mean_return(unflatten(one, HIDDEN), starts, STEPS) for one in candidates])
        mean, std = refit(candidates, returns, 8)
        std = std + 0.2 * (1 - generation / generations)
        print(f"generation {generation + 1}: the median candidate earns {np.median(returns):.0f}")
    # STARTER: # TODO: improve mean and std, generation by generation
    # END SOLUTION
    return unflatten(mean, HIDDEN)


if __name__ == "__main__":
    np.savez("policy.npz", **train())
