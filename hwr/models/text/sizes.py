"""Lets the size of a lone character choose between those that have one shape, such as o and O."""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np

from hwr.arrays import Array
from hwr.ink.examples import Example
from hwr.ink.strokes import Ink
from hwr.ink.taps import half_sides

# Sizes are shares of the drawing surface's height.
USUAL = {",'`\"": 0.12, "cosuvwxz": 0.28, "p": 0.45}
CAPITAL = 0.6
SCATTER = 0.3  # of the log of a character's size
WORST_MISS = 100  # in scatters, squared
ODD_SIZE = 0.003  # the chance of a character at any size at all
TWINS = ("oO0", "cC", "sS", "uU", "vV", "wW", "xX", "zZ", "pP", ",')/", "`\\", "'l1I|")


# By label, and by whether the surface's height is known; without it, the unit is shared.
_Taught: TypeAlias = dict[tuple[str, bool], list[float]]


class Twins(NamedTuple):
    """Labels of one shape, whose sizes are all known."""

    places: list[int]  # among the labels
    sizes: list[float]  # their logs
    has_height: bool


class Sizes:
    """The user's own examples say how large they write a character. Else the usual sizes do."""

    def __init__(self, labels: Sequence[str], examples: Sequence[Example]) -> None:
        taught: _Taught = {}
        for example in examples:
            if example.label in set("".join(TWINS)):
                key = example.label, example.height is not None
                taught.setdefault(key, []).append(_log_size(example.ink, example.height))
        self.twins: list[Twins] = []
        for group, has_height in product(TWINS, (False, True)):
            expected = (_expected(twin, has_height, taught) for twin in group)
            if len(logs := [log for log in expected if log is not None]) == len(group):
                self.twins.append(Twins([labels.index(twin) for twin in group], logs, has_height))

    def reweighted(self, scores: Array, ink: Ink, height: float | None) -> Array:
        """Shares each group of twins' score among them anew. No other label gains or loses."""
        scores, size = scores.copy(), _log_size(ink, height)
        for places, expected, has_height in self.twins:
            if has_height == (height is not None):
                misses = np.minimum(((np.array(expected) - size) / SCATTER) ** 2, WORST_MISS)
                shares = (scores[places] + 1e-30) * (np.exp((misses.min() - misses) / 2) + ODD_SIZE)
                scores[places] = shares * (scores[places].sum() / shares.sum())
        return scores


def _expected(label: str, has_height: bool, taught: _Taught) -> float | None:
    if sizes := taught.get((label, has_height)):
        return float(np.mean(sizes))
    usual = next((size for labels, size in USUAL.items() if label in labels), CAPITAL)
    return math.log(usual) if has_height else None


def _log_size(ink: Ink, height: float | None) -> float:
    size = 2 * float(half_sides(ink).max())
    return math.log(min(max(size, 1e-300), 1e300)) - math.log(height or 1)
