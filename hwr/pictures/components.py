"""The connected components of a mask, found from the runs of pixels in its rows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hwr.arrays import Array, Flags, Indices


class Components:
    """Pixels that touch, if only by a corner, are one component."""

    def __init__(self, mask: Flags) -> None:
        self.shape = mask.shape
        self.pixels = np.flatnonzero(mask)
        self.rows, self.columns = np.divmod(self.pixels, mask.shape[1])
        pitch = mask.shape[1] + 2  # leaves a gap between one row's end and the next one's start
        places = self.rows * pitch + self.columns
        firsts = np.flatnonzero(np.diff(places, prepend=-2) > 1)
        lengths = np.diff(firsts, append=len(places))
        self._runs = _numbered(places[firsts], places[firsts] + lengths, pitch)
        self._firsts = firsts
        self.labels = self._runs.repeat(lengths)  # of each pixel
        self.areas = np.bincount(self.labels)

    def __len__(self) -> int:
        return len(self.areas)

    def mean(self, values: NDArray[Any]) -> Array:
        """Over each component, of one value for each of `pixels`."""
        return np.bincount(self.labels, values) / self.areas

    def largest(self, values: NDArray[Any]) -> Array:
        largest = np.full(len(self), -np.inf)
        np.maximum.at(largest, self._runs, np.maximum.reduceat(values, self._firsts).astype(float))
        return largest

    def boxes(self) -> Array:
        """(4, components): top, left, bottom and right."""
        lows = [-self.largest(-values) for values in (self.rows, self.columns)]
        return np.array([*lows, self.largest(self.rows) + 1, self.largest(self.columns) + 1])

    def mask(self, chosen: Flags) -> Flags:
        mask = np.zeros(self.shape, bool)
        mask.ravel()[self.pixels[chosen[self.labels]]] = True
        return mask


def _numbered(starts: Indices, ends: Indices, pitch: int) -> Indices:
    """Each run's component, by a union-find that takes all the links at once."""
    first_below = ends.searchsorted(starts + pitch)
    counts = starts.searchsorted(ends + pitch, "right") - first_below
    upper = np.arange(len(starts)).repeat(counts)
    lower = np.arange(len(upper)) + (first_below - counts.cumsum() + counts)[upper]
    roots = np.arange(len(starts))
    while len(upper):
        roots[np.maximum(upper, lower)] = np.minimum(upper, lower)
        while ((further := roots[roots]) != roots).any():
            roots = further
        upper, lower = roots[upper], roots[lower]
        upper, lower = upper[upper != lower], lower[upper != lower]
    numbers: Indices = ((roots == np.arange(len(roots))).cumsum() - 1)[roots]
    return numbers
