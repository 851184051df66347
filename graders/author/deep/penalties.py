"""What a regression loss makes of each error."""

import numpy as np

from graders.author.deep.linear import Values


def squared(errors: Values) -> Values:
    return errors**2


def _huber(errors: Values) -> Values:
    return np.where(np.abs(errors) < 1, errors**2 / 2, np.abs(errors) - 0.5)


PENALTIES = [squared, _huber]
# The error itself, with either sign; its size; and the square of the mean error.
WRONG_PENALTIES = [np.positive, np.negative, np.abs, lambda errors: np.mean(errors) ** 2]
