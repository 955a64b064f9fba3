"""Layers in a row: numbers go forwards through them, and errors go backwards."""

from hwr.arrays import Array
from hwr.nn.layers import Layer


class Network:
    """A stack of layers, each fed by the one before."""

    def __init__(self, *layers: Layer) -> None:
        self.layers = layers

    def forward(self, x: Array) -> list[Array]:
        """The input, then what each layer makes of it. The last is the network's output."""
        activations = [x]
        for layer in self.layers:
            activations.append(layer.forward(activations[-1]))
        return activations

    def backward(self, activations: list[Array], error: Array) -> list[Array]:
        """Backpropagation: from the error at the output, the error after every layer."""
        errors = [error]
        for i in range(len(self.layers) - 1, 0, -1):
            error = self.layers[i].backward(activations[i], activations[i + 1], error)
            errors.append(error)
        return errors[::-1]

    def gradients(self, activations: list[Array], errors: list[Array]) -> list[Array]:
        """The slope of the loss for each of the parameters, in their order."""
        slopes = []
        for i, layer in enumerate(self.layers):
            slopes += layer.gradients(activations[i], errors[i])
        return slopes

    def parameters(self) -> list[Array]:
        """Every array of weights and biases, from the first layer to the last."""
        return [parameter for layer in self.layers for parameter in layer.parameters()]
