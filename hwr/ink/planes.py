"""A trace spread over small grids, one for each kind of thing that ink can do."""

import numpy as np

from hwr.arrays import Array
from hwr.ink.trace import Trace

PLANES = (
    "horizontal",
    "falling",
    "vertical",
    "rising",
    "opens right",
    "opens down",
    "opens left",
    "opens up",
    "dots",
    "ends",
    "corners",
)
CELLS = 8

_REACH = 2.0  # from the centre to the grid's edge, in spreads of the ink
_CENTRES = (np.arange(CELLS) + 0.5) * (2 * _REACH / CELLS) - _REACH
_BLUR = 0.3


def direction_planes(trace: Trace) -> Array:
    """(planes, rows, columns), in the order of PLANES. The squares of all cells add up to 1."""
    amounts = np.array(
        [
            *_four_ways(trace.orientations.real, trace.orientations.imag),
            *0.5 * _four_ways(trace.bends.real, trace.bends.imag),
            2 * trace.dots,
            1.5 * trace.ends,
            np.maximum(1 - trace.dots - np.abs(trace.headings) - 0.001, 0),
        ]
    )
    rows, columns = _nearness(trace.places.imag), _nearness(trace.places.real)
    sums = np.einsum("pn,rcn->prc", amounts, rows[:, None] * columns)
    # The root lets a little ink count for much, so that a small mark is not drowned.
    planes: Array = np.sqrt(sums / sums.sum())
    return planes


def _four_ways(x: Array, y: Array) -> Array:
    return np.maximum([x, y, -x, -y], 0) ** 2


def _nearness(values: Array) -> Array:
    """(cells, points): a bell curve around each point, so a small shift is a small change."""
    gaps = values.clip(-_REACH, _REACH) - _CENTRES[:, None]
    nearness: Array = np.exp(gaps * gaps * (-0.5 / _BLUR**2))
    return nearness
