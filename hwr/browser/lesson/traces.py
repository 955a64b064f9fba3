"""One drawing's way through a classic network, with every number on the way."""

from typing import Any, TypeAlias

import numpy as np

from hwr.arrays import Array
from hwr.browser.lesson.examples import listed
from hwr.ink.grids import placed
from hwr.ink.strokes import Ink
from hwr.models.classic import Classic, Recipe
from hwr.nn.layers import Dense

Report: TypeAlias = dict[str, Any]

WIRES = 70
FULL_MARK = 0.6  # of the largest weight, so that one outlier does not shrink the rest


def laid_out(recipe: Recipe, ink: Ink) -> Report:
    """The strokes where they lie on the grid, and the cells that they turn on."""
    return {
        "strokes": listed(placed(ink, recipe.size, recipe.margin)),
        "cells": recipe.grid(ink).ravel().astype(int).tolist(),
    }


def design(model: Classic) -> Report:
    """The network's shape, and how many numbers each layer has to learn."""
    return {
        "layers": [
            {
                "inputs": layer.weights.shape[0],
                "neurons": layer.weights.shape[1],
                "weights": layer.weights.size,
                "biases": 0 if layer.biases is None else layer.biases.size,
            }
            for layer in (model.hidden, model.output)
        ],
        "parameters": sum(parameter.size for parameter in model.network.parameters()),
    }


def reading(model: Classic, cells: Array) -> Report:
    """Every neuron's activation, the answer, and the connections that carry most."""
    x, _, hidden, _, outputs = (row[0] for row in model.activations(cells))
    return {
        "hidden": hidden.tolist(),
        "outputs": outputs.tolist(),
        "largest": int(outputs.argmax()),
        "wires": [_busiest(x, model.hidden), _busiest(hidden, model.output)],
    }


def neuron(model: Classic, cells: Array, layer: int, index: int) -> Report:
    """What one neuron does. Layer 0 is the hidden one, and 1 the output."""
    x, z, a = (row[0] for row in model.activations(cells)[2 * layer : 2 * layer + 3])
    dense = (model.hidden, model.output)[layer]
    products = x * dense.weights[:, index]
    return {
        "inputs": x.tolist(),
        "weights": dense.weights[:, index].tolist(),
        "products": products.tolist(),
        "scale": picture_scale(dense.weights[:, index]),
        "for": float(products[products > 0].sum()),
        "against": float(products[products < 0].sum()),
        "bias": None if dense.biases is None else float(dense.biases[index]),
        "z": float(z[index]),
        "a": float(a[index]),
    }


def picture_scale(weights: Array, least: float = 0) -> float:
    """The weight whose mark fills a cell, in a picture of these."""
    return max(float(np.abs(weights).max()) * FULL_MARK, least)


def _busiest(x: Array, layer: Dense) -> list[tuple[int, int, float]]:
    """(input, neuron, input × weight) for the largest products."""
    products = x[:, None] * layer.weights
    largest = np.argpartition(-np.abs(products), WIRES, axis=None)[:WIRES]
    ends = zip(*np.unravel_index(np.sort(largest), products.shape), strict=True)
    return [(int(i), int(j), float(products[i, j])) for i, j in ends if products[i, j]]
