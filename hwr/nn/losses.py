"""How wrong an output is. A loss gives that number, and the error at the output."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from hwr.arrays import Array

Loss: TypeAlias = Callable[[Array, Array], tuple[float, Array]]


def squared_error(output: Array, target: Array) -> tuple[float, Array]:
    """Half the sum of the squared misses, per example. The half cancels in the slope."""
    miss = output - target
    return float(np.vdot(miss, miss)) / 2 / len(miss), miss / len(miss)


def softmax(z: Array) -> Array:
    """Turns each row into shares that add up to 1, with the most for the largest."""
    powers = np.exp(z - z.max(axis=-1, keepdims=True))  # the shift only keeps exp in range
    shares: Array = powers / powers.sum(axis=-1, keepdims=True)
    return shares


def cross_entropy(z: Array, target: Array) -> tuple[float, Array]:
    """The surprise, per example, at the right answer, when softmax(z) is what was expected."""
    shares = softmax(z)
    surprise = -np.log(np.maximum(shares, 1e-30))
    return float(np.vdot(target, surprise)) / len(z), (shares - target) / len(z)
