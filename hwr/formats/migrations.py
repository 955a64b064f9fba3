"""Brings up to date a project file of an earlier version."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from hwr.formats.project import Project, with_heights
from hwr.formats.weights import Weights
from hwr.ink.examples import Example, running_digests

PAD_HEIGHT = 1000.0
_RENAMED = {
    f"{layer}_{kind}": f"{layer}.{kind}"
    for layer in ("hidden", "output")
    for kind in ("weights", "biases")
}


def upgraded_document(document: dict[str, Any], version: int) -> dict[str, Any]:
    """Version 2 could only turn English off."""
    if version < 3 and document.get("english") is False:
        return document | {"language": None}
    return document


def upgraded(project: Project, version: int) -> Project:
    """A later file may hold weights of version 1 too: the page writes those that it has stored."""
    if version == 1:
        project = replace(project, height=_pad_height(project.examples))
    weights = project.weights and upgraded_weights(project.weights, with_heights(project).examples)
    return replace(project, weights=weights)


def _pad_height(examples: Iterable[Example]) -> float | None:
    """Version 1 had no heights, and one unit a project: the pad's, if a drawing fits the pad.

    Ink that keeps to the top fifth is more likely in a smaller unit, such as 0 to 1 or 0 to 100.
    """
    depths = (np.concatenate(example.ink)[:, 1] for example in examples)
    fits = any(y.min() >= 0 and PAD_HEIGHT / 5 < y.max() <= PAD_HEIGHT for y in depths)
    return PAD_HEIGHT if fits else None


def upgraded_weights(weights: Weights, examples: Sequence[Example]) -> Weights:
    """Weights stay valid for the examples that they learned, now that those have a height."""
    if weights.arrays.keys().isdisjoint(
        _RENAMED
    ):  # of that version, only the classic ones still fit
        return weights
    arrays = {_RENAMED.get(name, name): array for name, array in weights.arrays.items()}
    before = running_digests(replace(example, height=None) for example in examples)
    pairs = zip(before, running_digests(examples), strict=True)
    trained_on = next((new for old, new in pairs if old == weights.trained_on), weights.trained_on)
    return replace(weights, trained_on=trained_on, arrays=arrays)
