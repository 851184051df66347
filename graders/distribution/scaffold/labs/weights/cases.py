"""What the student's functions are tried on. Each case has a function's arguments, and the smallest come first."""

import numpy as np

RANDOM = np.random.default_rng(0)


def draw(*shape):
    return RANDOM.uniform(-1, 1, shape).round(1)


def network(hidden):
    return {"w1": draw(3, hidden), "b1": draw(hidden), "w2": 2 * draw(hidden, 1), "b2": draw(1)}


def generation(count, length, elite_count):
    returns = -100.0 * (1 + RANDOM.permutation(count))
    return 3 * draw(count, length), returns, elite_count


CASES = {
    "act": [(network(hidden), 2 * draw(count, 3)) for hidden, count in [(1, 1), (2, 1), (3, 3), (8, 5), (5, 20)]],
    "unflatten": [(np.arange(5.0 * hidden + 1), hidden) for hidden in (2, 3, 8, 1)],
    "mean_return": [
        (network(hidden), 3 * draw(count, 2), steps)
        for hidden, count, steps in [(1, 1, 1), (1, 1, 2), (2, 2, 3), (8, 3, 10), (4, 5, 12)]
    ],
    "refit": [generation(*sizes) for sizes in [(4, 2, 2), (5, 3, 3), (6, 6, 2), (40, 11, 8)]],
}
