"""The line network: from a strip's cells to a score for every output at every frame."""

from collections.abc import Mapping
from functools import cache

from hwr.arrays import Array
from hwr.models.weights import shipped
from hwr.nn.description import Layers, build, named_parameters
from hwr.nn.losses import softmax
from hwr.nn.network import Network

# On writers that it has not seen, the network is too sure of itself.
TEMPERATURE = 1.4


def layers(stem: str = "pen") -> Layers:
    description = shipped("text").description
    return [*description["stems"][stem], *description["trunk"]]


def line_network(arrays: Mapping[str, Array]) -> Network:
    return build(layers(), arrays)


def arrays_of(network: Network) -> dict[str, Array]:
    return named_parameters(layers(), network)


def probabilities(network: Network, planes: Array) -> Array:
    """(frames, outputs)."""
    return probabilities_in(network.forward(planes[None]))


def probabilities_in(activations: list[Array]) -> Array:
    return softmax(activations[-1][0] / TEMPERATURE)


@cache
def shipped_network(stem: str = "pen") -> Network:
    return build(layers(stem), shipped("text").arrays())
