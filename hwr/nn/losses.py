"""How wrong an output is. A loss gives that number, and the gradient at the output."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from hwr.arrays import Array

Loss: TypeAlias = Callable[[Array, Array], tuple[float, Array]]


def squared_error(output: Array, target: Array) -> tuple[float, Array]:
    """Half the sum of the squared misses, per example. The half cancels in the gradient."""
    miss = output - target
    return float(np.vdot(miss, miss)) / 2 / len(miss), miss / len(miss)


def softmax(z: Array) -> Array:
    """Turns each row into probabilities, which add up to 1, with the most for the largest."""
    powers = np.exp(z - z.max(axis=-1, keepdims=True, initial=-np.inf))  # keeps exp in range
    probabilities: Array = powers / powers.sum(axis=-1, keepdims=True)
    return probabilities


def cross_entropy(z: Array, target: Array) -> tuple[float, Array]:
    """Minus the log of the probability that softmax(z) gives the right answer, per example."""
    probabilities = softmax(z)
    of_right = np.vecdot(probabilities, target)  # each target is 1 for the right answer, or else 0
    loss = -float(np.log(of_right + 1e-30).sum()) / len(z)
    return loss, (probabilities - target) / len(z)
