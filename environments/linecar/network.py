"""The given network and optimiser. All the weights are one float32 array, so a step takes few NumPy calls."""

import math
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.floating[Any]]

HIDDEN = (64, 64)


class Network:
    """Dense layers with ReLU between them.

    network(states)        one state gives one value for each action; a batch gives one such row for each state
    network.parameters     every weight and bias, as one flat array
    network.layers         the same numbers, as each layer's weights and then its biases
    network.copy()         an independent network with the same weights
    """

    def __init__(self, inputs: int, outputs: int = 3, seed: int | None = None, dtype: type = np.float32) -> None:
        self.inputs = inputs
        self.outputs = outputs
        self._shapes = [shape for n, m in pairwise((inputs, *HIDDEN, outputs)) for shape in ((n, m), (m,))]
        self._parameters: Array = np.zeros(sum(map(math.prod, self._shapes)), dtype)
        self._gradient: Array = np.zeros_like(self._parameters)
        self._layers = self._split(self._parameters)
        self._slopes = self._split(self._gradient)
        self._zero: Array = np.zeros((), dtype)
        random = np.random.default_rng(seed)
        for weights, biases in zip(self._layers[::2], self._layers[1::2], strict=True):
            for array in (weights, biases):
                array[...] = random.uniform(-1, 1, array.shape) / math.sqrt(len(weights))

    @property
    def layers(self) -> tuple[Array, ...]:
        return self._layers

    @property
    def parameters(self) -> Array:
        return self._parameters

    @parameters.setter
    def parameters(self, values: ArrayLike) -> None:
        self._parameters[...] = values  # in place, since the layers are views of it

    def copy(self) -> Self:
        twin = type(self)(self.inputs, self.outputs, 0, self._parameters.dtype.type)
        twin.parameters = self._parameters
        return twin

    __copy__ = copy

    def __deepcopy__(self, _: object) -> Self:
        return self.copy()

    def __call__(self, states: ArrayLike) -> Array:
        return self.forward(states)[-1]

    def forward(self, states: ArrayLike) -> tuple[Array, Array, Array, Array]:
        """The input, what each hidden layer makes of it, and the values."""
        w1, b1, w2, b2, w3, b3 = self._layers
        given = np.asarray(states, w1.dtype)
        first = given.dot(w1)
        first += b1
        second = np.maximum(first, self._zero, out=first).dot(w2)
        second += b2
        values = np.maximum(second, self._zero, out=second).dot(w3)
        values += b3
        return given, first, second, values

    def gradient(self, activations: tuple[Array, ...], actions: NDArray[np.integer[Any]], errors: Array) -> Array:
        """The gradient of the mean squared error. `errors` is each taken action's value minus its target.

        `activations` is what `forward` gave for the batch. The next call reuses the array that this one returns.
        """
        *inputs, values = activations
        count = len(values)
        slope = np.zeros(values.shape, values.dtype)
        ones = np.ones(count, values.dtype)
        slope[np.arange(count), actions] = errors * (2 / count)
        for layer in (2, 1, 0):
            inputs[layer].T.dot(slope, out=self._slopes[2 * layer])
            ones.dot(slope, out=self._slopes[2 * layer + 1])
            if layer:
                slope = slope.dot(self._layers[2 * layer].T)
                slope *= inputs[layer] > self._zero  # ReLU's derivative: 1 where the unit was active, else 0
        return self._gradient

    def _split(self, flat: Array) -> tuple[Array, ...]:
        pieces = np.split(flat, np.cumsum([math.prod(shape) for shape in self._shapes[:-1]]))
        return tuple(piece.reshape(shape) for piece, shape in zip(pieces, self._shapes, strict=True))


class Adam:
    """Kingma and Ba's optimiser, with their constants."""

    BETA_1 = 0.9
    BETA_2 = 0.999
    EPSILON = 1e-8

    def __init__(self, network: Network, learning_rate: float) -> None:
        self.learning_rate = learning_rate
        self._parameters = network.parameters
        self._steps = 0
        # The two running means, each without its factor 1 − β, which `step` applies as a scalar.
        self._sums, self._squares, self._scratch = np.zeros((3, len(network.parameters)), network.parameters.dtype)

    def step(self, gradient: Array) -> None:
        sums = self._sums
        squares = self._squares
        scratch = self._scratch
        self._steps += 1
        sums *= self.BETA_1
        sums += gradient
        squares *= self.BETA_2
        squares += np.square(gradient, out=scratch)
        mean = (1 - self.BETA_1) / (1 - self.BETA_1**self._steps)
        spread = math.sqrt((1 - self.BETA_2) / (1 - self.BETA_2**self._steps))
        np.sqrt(squares, out=scratch)
        scratch += self.EPSILON / spread
        np.divide(sums, scratch, out=scratch)
        scratch *= self.learning_rate * mean / spread
        self._parameters -= scratch
        if self._steps % 100 == 0:  # an idle unit's sums would decay into subnormal floats, which are slow
            sums[np.abs(sums) < 1e-25] = 0
