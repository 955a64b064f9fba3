"""The room between strokes that stand side by side."""

import numpy as np

from hwr.arrays import Array


def gaps_between(lefts: Array, rights: Array) -> Array:
    """For ink in order: the free width after each piece but the last. Overlap is negative."""
    ends = np.maximum.accumulate(rights)
    starts = np.minimum.accumulate(lefts[::-1])[::-1]
    return starts[1:] - ends[:-1]
