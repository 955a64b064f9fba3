"""A network as data: a list of layers that JSON can hold, and arrays named after those layers.

    {"type": "dense", "name": "output", "units": 10, "biases": true}
    {"type": "conv2d", "name": "c1", "channels": 32, "kernel": [3, 3], "stride": [1, 1]}
    {"type": "conv1d", "name": "r1", "channels": 64, "kernel": 3, "dilation": 1}
    {"type": "residual", "layers": [...]}
    {"type": "maxpool", "size": 2}
    {"type": "flatten"}, and likewise "columns", "relu", "sigmoid", "tanh" and "softmax"

"biases", "stride" and "dilation" default to the values shown. A layer named "c1" has the arrays
"c1.weights" and "c1.biases". Shapes here are those of one example, without the batch.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from hwr.arrays import Array, Generator
from hwr.errors import InputError
from hwr.nn.activations import ReLU, Sigmoid, Softmax, Tanh
from hwr.nn.convolutions import Conv1d, Conv2d, MaxPool
from hwr.nn.layers import Dense, Layer
from hwr.nn.network import Network, Residual
from hwr.nn.reshaping import Columns, Flatten

LayerDescription: TypeAlias = Mapping[str, Any]
Layers: TypeAlias = Sequence[LayerDescription]
Shape: TypeAlias = tuple[int, ...]

_PLAIN: dict[str, Callable[[], Layer]] = {
    "flatten": Flatten,
    "columns": Columns,
    "relu": ReLU,
    "sigmoid": Sigmoid,
    "tanh": Tanh,
    "softmax": Softmax,
}


def build(layers: Layers, arrays: Mapping[str, Array]) -> Network:
    """The network computes with these very arrays, so training it changes them."""
    return Network(*(_layer(layer, arrays) for layer in _unnested(layers)))


def named_parameters(layers: Layers, network: Network) -> dict[str, Array]:
    """The arrays of a network that was built from these layers, in the order of `parameters()`."""
    names = [name for layer in _unnested(layers) for name in _array_names(layer)]
    return dict(zip(names, network.parameters(), strict=True))


def parameter_shapes(layers: Layers, input_shape: Shape) -> dict[str, Shape]:
    """The name and shape of every array that the layers need. Nothing is allocated."""
    shapes: dict[str, Shape] = {}
    shape = input_shape
    for layer in _unnested(layers):
        inputs, shape = shape[-1], _output_shape(layer, shape)
        kernel = np.ravel(layer.get("kernel", [])).tolist()
        weights_and_biases = (*kernel, inputs, shape[-1]), (shape[-1],)
        shapes.update(zip(_array_names(layer), weights_and_biases, strict=False))
    return shapes


def check_shapes(layers: Layers, input_shape: Shape, arrays: Mapping[str, Array]) -> None:
    """Raises InputError unless these are exactly the arrays that the layers need."""
    needed = parameter_shapes(layers, input_shape)
    given = {name: array.shape for name, array in arrays.items()}
    for name in needed | given:
        if needed.get(name) != given.get(name):
            raise InputError(f"The array {name!r} does not fit the network's layers.")


def initialise(
    layers: Layers,
    input_shape: Shape,
    rng: Generator,
    bounds: tuple[float, float] | None = None,
) -> dict[str, Array]:
    """Biases of 0, and weights drawn evenly within `bounds`, or else within He's bounds."""
    arrays: dict[str, Array] = {}
    for name, shape in parameter_shapes(layers, input_shape).items():
        if name.endswith(".biases"):
            arrays[name] = np.zeros(shape)
        else:
            limit = math.sqrt(6 / math.prod(shape[:-1]))
            arrays[name] = rng.uniform(*bounds or (-limit, limit), shape)
    return arrays


def _unnested(layers: Layers) -> list[LayerDescription]:
    """The layers in one row, where a residual block's are followed by a mark of its end."""
    row: list[LayerDescription] = []
    for layer in layers:
        if layer["type"] == "residual":
            block = _unnested(layer["layers"])
            row += [*block, {"type": "residual", "span": len(block)}]
        else:
            row.append(layer)
    return row


def _array_names(layer: LayerDescription) -> list[str]:
    if layer["type"] not in ("dense", "conv1d", "conv2d"):
        return []
    kinds = ("weights", "biases") if layer.get("biases", True) else ("weights",)
    return [f"{layer['name']}.{kind}" for kind in kinds]


def _layer(layer: LayerDescription, arrays: Mapping[str, Array]) -> Layer:
    parameters = [arrays[name] for name in _array_names(layer)]
    match layer["type"]:
        case "dense":
            return Dense(*parameters)
        case "conv1d":
            return Conv1d(*parameters, dilation=layer.get("dilation", 1))
        case "conv2d":
            return Conv2d(*parameters, strides=layer.get("stride", (1, 1)))
        case "maxpool":
            return MaxPool(layer["size"])
        case "residual":
            return Residual(layer["span"])
        case plain:
            return _PLAIN[plain]()


def _output_shape(layer: LayerDescription, shape: Shape) -> Shape:
    match layer["type"], shape:
        case "dense", (*places, _):
            return (*places, layer["units"])
        case "conv1d", (frames, _):
            return frames, layer["channels"]
        case "conv2d", (rows, columns, _):
            down, across = layer.get("stride", (1, 1))
            return math.ceil(rows / down), math.ceil(columns / across), layer["channels"]
        case "maxpool", (rows, columns, channels):
            return rows // layer["size"], columns // layer["size"], channels
        case "columns", (rows, columns, channels):
            return columns, rows * channels
        case "flatten", _:
            return (math.prod(shape),)
        case (("relu" | "sigmoid" | "tanh" | "softmax" | "residual"), _):
            return shape
    raise InputError(f"A layer of type {layer['type']!r} cannot take an input of shape {shape}.")
