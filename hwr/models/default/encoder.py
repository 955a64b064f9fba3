"""Turns ink into the numbers that the head compares. It is trained before it ships."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from hwr.arrays import Array, Indices
from hwr.ink.planes import CELLS, PLANES, direction_planes
from hwr.ink.strokes import Ink
from hwr.ink.trace import Trace, trace
from hwr.models.default.matching import outline, route

INPUTS = len(PLANES) * CELLS**2 + 2
LAYERS = ("hidden", "output")


class Codes(NamedTuple):
    """What is kept of some drawings, one a row."""

    embeddings: Array  # (drawings, width), of length 1: like shapes lie close together
    outlines: Array  # (drawings, *OUTLINE)
    routes: Array  # (drawings, *ROUTE)
    measures: Array  # (drawings, 3): as in a Trace

    def take(self, rows: Indices | Sequence[int] | slice) -> Self:
        return type(self)(*(array[rows] for array in self))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


class Encoder:
    """Direction planes → a hidden layer of ReLUs → an embedding."""

    def __init__(self, weights: Mapping[str, Array]) -> None:
        self.weights = {name: array.astype(float, order="F") for name, array in weights.items()}
        self.width = len(weights["output_biases"])

    def encode(self, inks: Sequence[Ink]) -> Codes:
        traces = [trace(ink) for ink in inks]
        hidden = self._dense("hidden", np.array([inputs(each) for each in traces]))
        embeddings = unit_length(self._dense("output", hidden * (hidden > 0)))
        parts = zip(*((outline(each), route(each), each.measures) for each in traces), strict=True)
        return Codes(*(np.array(part, np.float32) for part in (embeddings, *parts)))

    def _dense(self, layer: str, x: Array) -> Array:
        # In the browser einsum is four times as fast as @, and anywhere it gives a row the same
        # bits whatever else is in the batch.
        sums: Array = np.einsum("ij,jk->ik", x, self.weights[f"{layer}_weights"])
        sums += self.weights[f"{layer}_biases"]
        return sums


def inputs(trace: Trace) -> Array:
    """What the encoder is shown: nothing that depends on place, size, order or direction."""
    return np.append(direction_planes(trace), 0.15 * np.array(trace.proportions))


def unit_length(rows: Array) -> Array:
    scaled: Array = rows / np.sqrt((rows * rows).sum(axis=-1, keepdims=True) + 1e-12)
    return scaled
