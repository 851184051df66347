"""The networks that checks hand to student code."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from graders.engine.named_calls import Instance
from graders.engine.student import Student
from graders.sandbox.guest.deep.networks import new_linear

Values = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Linear:
    """A network of one layer. A formula calls it on NumPy arrays, and student code gets it as a torch.nn.Linear."""

    weights: Values  # a row for each output, which ends in its bias
    held: Values  # the same, but they stay put while a gradient is measured

    @classmethod
    def random(cls, inputs: int, outputs: int, generator: np.random.Generator, *, bias: float = 0.0) -> Self:
        """Its weights lie within ±1. `bias` is added to every output."""
        weights = generator.uniform(-1, 1, (outputs, inputs + 1)).round(1)
        weights[:, -1] += bias
        return cls(weights, weights)

    @classmethod
    def giving(cls, outputs: ArrayLike, observation: ArrayLike) -> Self:
        """It gives these outputs for this observation, and zeros for one of zeros."""
        direction = np.asarray(observation, dtype=float)
        weights = np.outer(np.asarray(outputs), [*(direction / (direction @ direction)), 0])
        return cls(weights, weights)

    def __call__(self, inputs: Values) -> Values:
        return inputs @ self.weights[:, :-1].T + self.weights[:, -1]

    def detached(self, inputs: Values) -> Values:
        """The same outputs, through which no gradient flows."""
        return inputs @ self.held[:, :-1].T + self.held[:, -1]

    def __reduce__(self) -> tuple[Any, ...]:
        return new_linear, (self.weights[:, :-1], self.weights[:, -1])


def log_softmax(logits: Values) -> Values:
    """Of each row."""
    shifted = logits - logits.max(axis=-1, keepdims=True)
    logs: Values = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return logs


def read_weights(student: Student, kept: Instance, like: Linear, part: str = "data") -> Values:
    """The weights of a kept network, or with the `part` "grad" their gradient. None counts as zeros."""
    weight = kept.get(f"weight.{part}", list[list[float]] | None)
    bias = kept.get(f"bias.{part}", list[float] | None)
    found = np.zeros_like(like.weights)
    try:
        found[:, :-1] = weight or 0
        found[:, -1] = bias or 0
    except ValueError:
        student.reject()
    return found
