"""Ways to step downhill, once the gradients are known. They change the parameters in place."""

import math
import sys
from collections.abc import Callable
from typing import Protocol

import numpy as np

from hwr.arrays import Array

# A silent neuron's past gradients fade to this. Processors are slow with what is nearer to 0.
_FLOOR = 1e-30


class Optimiser(Protocol):
    """Anything that moves parameters against their gradients."""

    def step(self, parameters: list[Array], gradients: list[Array]) -> None: ...


class GradientDescent:
    """Moves every parameter against its gradient, by the learning `rate` times that gradient."""

    def __init__(self, rate: float) -> None:
        self.rate = rate

    def step(self, parameters: list[Array], gradients: list[Array]) -> None:
        for i, gradient in enumerate(gradients):
            parameters[i] -= self.rate * gradient


class Momentum:
    """Keeps most of its speed from one step to the next, as a ball does that rolls downhill."""

    KEPT = 0.9

    def __init__(self, parameters: list[Array], rate: float) -> None:
        self.rate = rate
        self.velocities = [np.zeros_like(parameter) for parameter in parameters]

    def step(self, parameters: list[Array], gradients: list[Array]) -> None:
        for i, gradient in enumerate(gradients):
            self.velocities[i] = self.KEPT * self.velocities[i] + (gradient + _FLOOR)
            parameters[i] -= self.rate * self.velocities[i]


class Adam:
    """Follows the recent average of each gradient, in steps scaled by its usual size."""

    BETA1 = 0.9  # how slowly the average gradient forgets
    BETA2 = 0.999  # and the average of its square

    def __init__(self, parameters: list[Array], rate: float) -> None:
        self.rate = rate
        self.steps = 0
        self.sums = [np.zeros_like(parameter) for parameter in parameters]  # of past gradients
        self.squares = [np.zeros_like(parameter) for parameter in parameters]

    def step(self, parameters: list[Array], gradients: list[Array]) -> None:
        # The sums fade. Divided by how many steps they still hold, they are averages.
        self.steps += 1
        count = (1 - self.BETA1**self.steps) / (1 - self.BETA1)
        root_count = math.sqrt((1 - self.BETA2**self.steps) / (1 - self.BETA2))
        rate, epsilon = self.rate * root_count / count, 1e-8 * root_count
        settings = np.array([self.BETA1, self.BETA2, rate, epsilon, _FLOOR], parameters[0].dtype)
        move = _quick_adam_step if settings.dtype == np.float32 else adam_step
        for i, gradient in enumerate(gradients):
            move(parameters[i], gradient, self.sums[i], self.squares[i], settings)


def adam_step(
    parameter: Array, gradient: Array, total: Array, squares: Array, settings: Array, /
) -> None:
    beta1, beta2, rate, epsilon, floor = settings
    total[:] = beta1 * total + (gradient + floor)
    squares[:] = beta2 * squares + gradient * gradient
    parameter[:] -= rate * total / (np.sqrt(squares) + epsilon)


def _is_numpys(step: Callable[..., None]) -> bool:
    """Whether it gives the very bits of `adam_step`, for whole vectors and for what is left."""
    ours, theirs = (np.linspace(0.1, 3, 44, dtype=np.float32).reshape(4, 11) for _ in range(2))
    settings = np.array([0.9, 0.999, 0.01, 1e-8, _FLOOR], np.float32)
    step(*ours, settings)
    adam_step(theirs[0], theirs[1], theirs[2], theirs[3], settings)
    return np.array_equal(ours, theirs)


_quick_adam_step = adam_step

if sys.platform == "emscripten":
    from hwr.nn import kernel

    if _is_numpys(kernel.adam_step):  # iOS 16.4 is reported to get SIMD wrong
        _quick_adam_step = kernel.adam_step


class WeightDecay:
    """Another optimiser, for a loss that also grows by `decay` / 2 times each weight's square."""

    def __init__(self, optimiser: Optimiser, decay: float) -> None:
        self.optimiser = optimiser
        self.decay = decay

    def step(self, parameters: list[Array], gradients: list[Array]) -> None:
        pulled = [
            gradient + self.decay * parameter if parameter.ndim > 1 else gradient  # not biases
            for parameter, gradient in zip(parameters, gradients, strict=True)
        ]
        self.optimiser.step(parameters, pulled)
