"""One filter, whose weights the reader sets, slid over a grid."""

import numpy as np

from hwr.arrays import Array
from hwr.nn.activations import ReLU
from hwr.nn.convolutions import Conv2d, MaxPool
from hwr.nn.network import Network


def feature_maps(grid: Array, weights: Array) -> list[Array]:
    """The sums at every place, the feature map, and the same map pooled."""
    network = Network(Conv2d(weights.reshape(3, 3, 1, 1)), ReLU(), MaxPool(2))
    _, *maps = network.forward(grid[None, :, :, None])  # one picture, of one channel
    return maps


def shifted(grid: Array, cells: int) -> Array:
    """Moved to the right. What goes over the edge is lost."""
    side = len(grid)
    return np.pad(grid, ((0, 0), (side, side)))[:, side - cells : 2 * side - cells]
