"""The line network: from a strip's cells to a score for every output at every frame."""

from collections.abc import Mapping
from functools import cache

from hwr.arrays import Array
from hwr.models.text.english import English
from hwr.models.weights import shipped
from hwr.nn.description import build, named_parameters
from hwr.nn.losses import softmax
from hwr.nn.network import Network

# Trained on made-up lines, the network is a little too sure of itself on real ones.
TEMPERATURE = 1.15


def line_network(arrays: Mapping[str, Array]) -> Network:
    return build(shipped("text").description["layers"], arrays)


def arrays_of(network: Network) -> dict[str, Array]:
    return named_parameters(shipped("text").description["layers"], network)


def probabilities(network: Network, planes: Array) -> Array:
    """(frames, outputs)."""
    return probabilities_in(network.forward(planes[None]))


def probabilities_in(activations: list[Array]) -> Array:
    return softmax(activations[-1][0] / TEMPERATURE)


@cache
def shipped_network() -> Network:
    return line_network(shipped("text").arrays())


@cache
def shipped_english() -> English:
    return English.unpacked(shipped("english").packed)
