"""The last layer: one unit for each example, which answers more the more a drawing is like it.

A unit's cost is a weighted sum of five ways in which a drawing can differ from it. The label
whose units cost least wins.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from hwr.arrays import Array, Indices
from hwr.ink.trace import NO_SIZE
from hwr.models.default.encoder import Codes
from hwr.models.default.matching import outline_gaps, route_gaps
from hwr.nn.losses import softmax

DIFFERENCES = ("embedding", "outline", "route", "size", "strokes")
USUAL_EMPHASIS = np.array([13, 8.5, 1.2, 11, 1], np.float32)
SHAPE_EMPHASIS = np.array([15, 7, 0, 0, 0])  # for "?", which only the shape decides

MOST_UNITS = 24  # taught to one label; further examples share them
SHORTLIST, PER_LABEL = 12, 3  # the units that are compared in full; at most so many a label
_STROKES_IN_RANK = 0.1
POOLING = 0.6  # the lower, the more a label gains from having several units that fit


class Comparison(NamedTuple):
    """Some drawings against the head's units."""

    units: Indices  # (drawings, shortlist), likeliest first
    differences: Array  # (drawings, shortlist, DIFFERENCES)
    absent: Array  # (drawings, shortlist): infinite where there were too few units, else 0
    nearest: Indices  # (drawings, labels): each label's likeliest unit
    guessed: Array  # (drawings, labels, DIFFERENCES): a stand-in for labels off the shortlist

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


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
        sureness: Array = 0.75 / (1 + (closest / 21) ** 2)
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
        """`without` names, for each drawing, a unit that it may not be compared with."""
        rows = np.arange(len(drawings.embeddings))[:, None]
        # A tap and a tiny scribble are both just a dot, so between dots shape hardly counts.
        sizes = drawings.measures[:, 0]
        dots = self._dotness(sizes) if sized else sizes == NO_SIZE
        heed = 1 - 0.9 * np.outer(dots, self._dotness(self.codes.measures[:, 0]) * self.sized)
        cosines = np.einsum("ik,jk->ij", drawings.embeddings.astype(float), self._embeddings)
        embedding = np.log1p(heed * np.maximum(2 - 2 * cosines, 0))
        strokes = np.log1p(heed * (drawings.measures[:, 2:] - self.codes.measures[:, 2]) ** 2)

        # Those two are cheap, and pick the few units that are worth matching point by point.
        ranked = embedding + _STROKES_IN_RANK * strokes
        ranked = np.column_stack([ranked, np.full(len(rows), np.inf)])  # the last column is unit -1
        if without is not None:
            ranked[rows[:, 0], without] = np.inf
        places = ranked[:, self._slots].argsort(kind="stable")[..., :PER_LABEL]
        best = self._slots[np.arange(len(self._slots))[:, None], places]
        candidates = best.reshape(len(rows), -1)
        units = candidates[rows, ranked[rows, candidates].argsort(kind="stable")[:, :SHORTLIST]]
        absent = np.where(np.isinf(ranked[rows, units]), np.inf, 0)
        units = np.where(absent, units[:, :1], units)

        # Each difference grows ever more slowly, so that none can outvote all the others.
        heed = heed[rows, units]
        outlines = outline_gaps(drawings.outlines, self.codes.outlines[units])
        routes = route_gaps(drawings.routes, self.codes.routes[units])
        columns = [
            embedding[rows, units],
            np.log1p(heed * outlines / 0.57),
            np.log1p(heed * routes / 0.4),
            self._size_differences(drawings.measures, units),
            strokes[rows, units],
        ]
        differences, nearest = np.stack(columns, axis=-1), best[..., 0]
        guessed = np.repeat(differences.max(axis=1, keepdims=True), len(self._slots), axis=1)
        guessed[..., 0], guessed[..., 4] = embedding[rows, nearest], strokes[rows, nearest]
        return Comparison(units, differences, absent, nearest, guessed)

    def _size_differences(self, measures: Array, units: Indices) -> Array:
        floor = self.dot_size.astype(float)
        ratios = np.maximum(self.codes.measures[units, :2], floor)
        ratios -= np.maximum(measures[:, None, :2], floor)
        squares = ratios**2 @ [0.3, 0.7]  # height tells more than width
        misfits, sized = squares / (squares + 0.5), self.sized[units]
        # Only a better fit counts, so a drawing far larger than all of them loses nothing.
        least = np.where(sized, misfits, 1).min(axis=1, keepdims=True)
        differences: Array = sized * (misfits - least)
        return differences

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
