"""What every layer can do, and the layer that holds the weights."""

from abc import ABC, abstractmethod

from hwr.arrays import Array


class Layer(ABC):
    """One stage of a network. It remembers no input, so predicting never changes it."""

    @abstractmethod
    def forward(self, x: Array) -> Array:
        """The output for the input `x`."""

    @abstractmethod
    def backward(self, x: Array, y: Array, error: Array) -> Array:
        """The error at the input `x`, given the `error` at the output `y`."""

    def parameters(self) -> list[Array]:
        """The arrays that training changes."""
        return []

    def gradients(self, x: Array, error: Array) -> list[Array]:
        """The slope of the loss for each of the parameters, given the `error` at the output."""
        return []


class Dense(Layer):
    """Each neuron multiplies every input by a weight, adds them up, and adds its bias."""

    def __init__(self, weights: Array, biases: Array | None = None) -> None:
        self.weights = weights  # (inputs, neurons)
        self.biases = biases  # (neurons,)

    def forward(self, x: Array) -> Array:
        z = x @ self.weights
        return z if self.biases is None else z + self.biases

    def backward(self, x: Array, y: Array, error: Array) -> Array:
        # An input shares in each neuron's error as strongly as it is wired to that neuron.
        return error @ self.weights.T

    def parameters(self) -> list[Array]:
        return [self.weights] if self.biases is None else [self.weights, self.biases]

    def gradients(self, x: Array, error: Array) -> list[Array]:
        # A weight's slope is its input times its neuron's error. A bias has the input 1.
        slopes = x.T @ error
        return [slopes] if self.biases is None else [slopes, error.sum(axis=0)]
