"""The bends between dense layers, each beside its slope."""

import numpy as np

from hwr.arrays import Array
from hwr.nn.layers import Layer


class Sigmoid(Layer):
    """Squashes any number into the range from 0 to 1."""

    def forward(self, x: Array) -> Array:
        # Below -500 the answer is 0 to 200 decimals, and exp would soon overflow.
        y: Array = 1 / (1 + np.exp(-np.maximum(x, -500)))
        return y

    def backward(self, x: Array, y: Array, error: Array) -> Array:
        return error * y * (1 - y)


class ReLU(Layer):
    """Passes what is positive and silences the rest."""

    def forward(self, x: Array) -> Array:
        return x * (x > 0)

    def backward(self, x: Array, y: Array, error: Array) -> Array:
        return error * (x > 0)
