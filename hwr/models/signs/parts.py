"""The arrays of several models, kept as those of one: each name begins with its part's."""

from collections.abc import Mapping, Sequence

import numpy as np

from hwr.arrays import Array
from hwr.errors import InputError
from hwr.models.model import Model


def under(part: str, arrays: Mapping[str, Array]) -> dict[str, Array]:
    return {f"{part}/{name}": array for name, array in arrays.items()}


def stored(part: str, model: Model, labels: Sequence[str]) -> dict[str, Array]:
    """The model's weights, and where its labels are among all."""
    return {part: places_of(model.labels, labels)} | under(part, model.weights())


def places_of(some: Sequence[str], labels: Sequence[str]) -> Array:
    places = {label: place for place, label in enumerate(labels)}
    return np.array([places[label] for label in some], np.int32)


def labels_of(part: str, labels: Sequence[str], weights: Mapping[str, Array]) -> list[str]:
    """Those of a part that was stored, or else none."""
    places = weights.get(part, np.zeros(0, int))
    if places.ndim != 1 or not {*places.tolist()} <= {*range(len(labels))}:
        raise InputError("The weights name a label that they do not have.")
    return [labels[int(place)] for place in places]


def weights_of(part: str, weights: Mapping[str, Array]) -> dict[str, Array]:
    prefix = f"{part}/"
    return {name.removeprefix(prefix): weights[name] for name in weights if name.startswith(prefix)}
