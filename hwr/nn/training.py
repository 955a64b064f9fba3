"""One step of learning. Training is this, many times over."""

from hwr.arrays import Array
from hwr.nn.losses import Loss
from hwr.nn.network import Network
from hwr.nn.optimisers import Optimiser


def learn(network: Network, x: Array, target: Array, loss: Loss, optimiser: Optimiser) -> float:
    """Moves the network's answer for `x` towards `target`. Gives the loss before the move."""
    activations = network.forward(x)
    value, error = loss(activations[-1], target)
    errors = network.backward(activations, error)
    optimiser.step(network.parameters(), network.gradients(activations, errors))
    return value
