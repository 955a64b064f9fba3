"""The last layer: one unit for each example, which answers more the more a drawing is like it.

A unit's cost is a weighted sum of five ways in which a drawing can differ from it. The label
whose units cost least wins.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hwr.arrays import Array, Indices
from hwr.ink.trace import NO_SIZE
from hwr.models.default.encoder import Codes
from hwr.nn.losses import softmax

DIFFERENCES = ("embedding", "outline", "order", "size", "strokes")
USUAL_EMPHASIS = np.array([13, 8.5, 3, 11, 0.5], np.float32)
SHAPE_EMPHASIS = np.array([15, 7, 0, 0, 0])  # for "?", which only the shape decides

SHORTLIST, PER_LABEL = 12, 3  # the units that are compared in full; at most so many a label
POOLING = 0.6  # the lower, the more a label gains from having several units that fit


class Comparison(NamedTuple):
    """Some drawings against the head's units."""

    units: Indices  # (drawings, shortlist), nearest embedding first
    differences: Array  # (drawings, shortlist, DIFFERENCES)
    absent: Array  # (drawings, shortlist): infinite where there were too few units, else 0
    nearest: Indices  # (drawings, labels): each label's unit with the nearest embedding
    guessed: Array  # (drawings, labels, DIFFERENCES): a stand-in for labels off the shortlist


@dataclass
class Head:
    """The arrays after `codes` have one value for each unit, except the last two."""

    codes: Codes
    owners: Indices  # the unit's label; every label has a unit, and they are in order of label
    sized: Array  # 1 if the unit's size is in the user's units, 0 if it is ready-made
    reaches: Array  # how far off a shape may be before it gets "?"
    biases: Array  # added to the unit's cost; learned
    emphasis: Array  # the weight of each of the DIFFERENCES; learned
    dot_size: Array  # (1,): the log size up to which a whole drawing is only a dot

    def scores(self, comparison: Comparison) -> Array:
        """(drawings, labels): the chance that each label is the right one."""
        costs, rest = self.costs(comparison), comparison.guessed @ self.emphasis
        least = costs.min(axis=1, keepdims=True)
        pooled = np.zeros(rest.shape)
        np.add.at(pooled, self._cells(comparison), np.exp(POOLING * (least - costs)))
        rest += self.biases[comparison.nearest]
        evidence = np.where(pooled > 0, np.log(pooled + 1e-300) / POOLING, least - rest)
        return softmax(evidence * self.sureness(comparison)[:, None])

    def costs(self, comparison: Comparison) -> Array:
        """(drawings, shortlist)."""
        biases = self.biases[comparison.units] + comparison.absent
        costs: Array = comparison.differences @ self.emphasis + biases
        return costs

    def sureness(self, comparison: Comparison) -> Array:
        """A lead among poor matches means less than the same lead among good ones."""
        closest = (comparison.differences @ SHAPE_EMPHASIS + comparison.absent).min(axis=1)
        sureness: Array = 1.3 / (1 + (closest / 12) ** 2)
        return sureness

    def distances(self, comparison: Comparison) -> Array:
        """(drawings, labels): how unlike each label's shapes, where past 1 means "not taught"."""
        distances: Array = comparison.guessed @ SHAPE_EMPHASIS / self.reaches[comparison.nearest]
        np.minimum.at(distances, self._cells(comparison), self.unit_distances(comparison))
        return distances

    def unit_distances(self, comparison: Comparison) -> Array:
        """The same for each unit on the shortlist."""
        shapes: Array = comparison.differences @ SHAPE_EMPHASIS + comparison.absent
        return shapes / self.reaches[comparison.units]

    def compare(
        self, drawings: Codes, *, sized: bool = True, without: Indices | None = None
    ) -> Comparison:
        """`without` names, for each drawing, a unit that it may not be compared with, or -1."""
        rows = np.arange(len(drawings.embeddings))[:, None]
        # A tap and a tiny scribble are both just a dot, so between dots shape hardly counts.
        sizes = drawings.measures[:, 0]
        dots = self._dotness(sizes) if sized else sizes == NO_SIZE
        heed = 1 - 0.9 * np.outer(dots, self._dotness(self.codes.measures[:, 0]) * self.sized)
        cosines = np.einsum("ik,jk->ij", drawings.embeddings.astype(float), self._embeddings)
        gaps = heed * np.maximum(2 - 2 * cosines, 0)

        ranked = np.column_stack([gaps, np.full(len(rows), np.inf)])  # the last column is unit -1
        if without is not None:
            ranked[rows[:, 0], without] = np.inf
        places = ranked[:, self._slots].argsort(kind="stable")[..., :PER_LABEL]
        best = self._slots[np.arange(len(self._slots))[:, None], places]
        candidates = best.reshape(len(rows), -1)
        units = candidates[rows, ranked[rows, candidates].argsort(kind="stable")[:, :SHORTLIST]]
        absent = np.where(np.isinf(ranked[rows, units]), np.inf, 0)
        units = np.where(absent, units[:, :1], units)

        differences = self._differences(drawings, units, gaps[rows, units], heed[rows, units])
        guessed = np.repeat(differences.max(axis=1, keepdims=True), len(self._slots), axis=1)
        guessed[..., 0] = np.log1p(gaps[rows, best[..., 0]])
        return Comparison(units, differences, absent, best[..., 0], guessed)

    def _differences(self, drawings: Codes, units: Indices, gaps: Array, heed: Array) -> Array:
        """Each grows ever more slowly, so that no one of them can outvote all the others."""
        theirs = self.codes.outlines[units].astype(float)
        ours = drawings.outlines.astype(float)
        outline = heed * np.array([_outline_gaps(*pair) for pair in zip(ours, theirs, strict=True)])
        misses = theirs[..., :2] - ours[:, None, :, :2]
        order = heed * (misses * misses).sum(axis=(2, 3)) / ours.shape[1]

        floor = np.array([self.dot_size[0], self.dot_size[0], 0], float)
        ratios = np.maximum(self.codes.measures[units], floor)
        ratios -= np.maximum(drawings.measures, floor)[:, None]
        size = ratios[..., :2] ** 2 @ [0.3, 0.7]
        size = size / (size + 0.5)
        # Only a better fit in size counts, so a drawing far larger than all of them loses nothing.
        sized = self.sized[units]
        size = sized * (size - np.where(sized, size, 1).min(axis=1, keepdims=True))
        strokes = np.log1p(100 * heed * ratios[..., 2] ** 2)
        return np.stack(
            [np.log1p(gaps), np.log1p(outline / 0.57), order / (order + 2), size, strokes], axis=-1
        )

    def _dotness(self, sizes: Array) -> Array:
        dotness: Array = (1 - 2 * (sizes.astype(float) - self.dot_size)).clip(0, 1)
        return dotness

    def _cells(self, comparison: Comparison) -> tuple[Indices, Indices]:
        return np.arange(len(comparison.units))[:, None], self.owners[comparison.units]

    @cached_property
    def _embeddings(self) -> Array:
        return self.codes.embeddings.astype(float)

    @cached_property
    def _slots(self) -> Indices:
        """(labels, most units of any label): each label's units, then -1."""
        counts = np.bincount(self.owners)[:, None]
        places = np.arange(counts.max())
        return np.where(places < counts, counts.cumsum(axis=0) - counts + places, -1)


def _outline_gaps(ours: Array, theirs: Array) -> Array:
    """How far points are from the most similar point of the other outline, both ways round."""
    count, points, numbers = theirs.shape
    flat = theirs.reshape(-1, numbers)
    # |a - b|² = |a|² + |b|² - 2 a·b
    squares = np.einsum("ik,jk->ij", -2 * ours, flat) + np.einsum("jk,jk->j", flat, flat)
    squares += np.einsum("ik,ik->i", ours, ours)[:, None]
    there = squares.reshape(points, count, points).min(axis=2).sum(axis=0)
    back = squares.T.copy().min(axis=1).reshape(count, points).sum(axis=1)
    gaps: Array = np.maximum(there + back, 0) / points
    return gaps
