"""Ways to step downhill, once the slopes are known. They change the parameters in place."""

from typing import Protocol

import numpy as np

from hwr.arrays import Array


class Optimiser(Protocol):
    """Anything that moves parameters against their gradients."""

    def step(self, parameters: list[Array], gradients: list[Array]) -> None: ...


class GradientDescent:
    """Moves every parameter against its slope, by `rate` times that slope."""

    def __init__(self, rate: float) -> None:
        self.rate = rate

    def step(self, parameters: list[Array], gradients: list[Array]) -> None:
        for i, slope in enumerate(gradients):
            parameters[i] -= self.rate * slope


class Adam:
    """Follows the recent average of each slope, in steps scaled by that slope's usual size."""

    SLOPE_MEMORY = 0.9
    SIZE_MEMORY = 0.999

    def __init__(self, parameters: list[Array], rate: float) -> None:
        self.rate = rate
        self.steps = 0
        self.averages = [np.zeros_like(parameter) for parameter in parameters]
        self.squares = [np.zeros_like(parameter) for parameter in parameters]

    def step(self, parameters: list[Array], gradients: list[Array]) -> None:
        self.steps += 1
        for i, slope in enumerate(gradients):
            self.averages[i] += (1 - self.SLOPE_MEMORY) * (slope - self.averages[i])
            self.squares[i] += (1 - self.SIZE_MEMORY) * (slope * slope - self.squares[i])
            # Both began at zero, so the early ones are too small by these shares.
            average = self.averages[i] / (1 - self.SLOPE_MEMORY**self.steps)
            square = self.squares[i] / (1 - self.SIZE_MEMORY**self.steps)
            parameters[i] -= self.rate * average / (np.sqrt(square) + 1e-8)
