"""Compares a drawing with every example. A label costs what its cheapest example does.

The cost is a weighted sum of FEATURES. Shape is the distance between embeddings. The other cues
tell whether an example fits better or worse than the one that is nearest in shape. Each counts
once for all examples, and once more for that one's look-alikes, such as O for o, or ← for →.
"""

import math
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from hwr.arrays import Array, Indices
from hwr.models.model import Answer
from hwr.models.symbols.encoder import Codes
from hwr.models.symbols.settings import DOT, LARGER, LEGS, OUTDONE, UPSIDE_DOWN, Fitted
from hwr.nn.losses import softmax
from hwr.nn.products import matmul

CUES = ("route", "strokes", "size")
FEATURES = ("shape", *(f"{cue}{among}" for cue in CUES for among in ("", " among look-alikes")))


@dataclass
class Head:
    """`codes`, `classes` and `radii` have a row for each example."""

    codes: Codes
    classes: Indices  # the number of the example's label
    radii: Array  # the distance past which it accepts no drawing
    weights: Array  # of the FEATURES
    fitted: Fitted
    rivals: Array | None = None  # a starter's: the embeddings of signs that are none of its labels

    def answer(self, drawing: Codes, turned: Array) -> Answer:
        """`turned` embeds the drawing upside down, which may suggest a label but not accept it."""
        distances = self.distances(drawing)
        shapes = np.minimum(distances, self.shape_distances(turned) + UPSIDE_DOWN)
        scores = softmax(-self.least_by_label(self.features(drawing, shapes) @ self.weights)[0])
        excesses = (distances - self.limits(drawing.embeddings))[0]
        nearest = np.where(self.classes == scores.argmax(), excesses, np.inf).argmin()
        excess = float(excesses[nearest])
        # The scores fade as the shape leaves the radius, where they are down to a half.
        familiarity = math.exp(min(-excess * self.weights[0] - math.log(2), 0))
        distance = float(distances[0, nearest] / self.radii[nearest])
        is_sized = drawing.units[0] == self.codes.units[nearest]
        resized = float(self._size_misfits(drawing)[0, nearest]) if is_sized else 0
        return Answer(familiarity * scores, excess <= 0, distance, resized)

    def shape_distances(self, embeddings: Array) -> Array:
        """(drawings, examples)."""
        return np.maximum(1 - matmul(embeddings, self.codes.embeddings.T), 0)

    def distances(self, drawings: Codes) -> Array:
        """The same, but a dot accepts any speck: just, so that a clear shape still wins."""
        distances = self.shape_distances(drawings.embeddings)
        is_speck = drawings.sizes.max(axis=1, keepdims=True) < self.dot_sizes
        are_dots = self.dots & is_speck & (drawings.units[:, None] == self.codes.units)
        return np.where(are_dots, np.minimum(distances, self.radii), distances)

    def limits(self, embeddings: Array) -> Array:
        """The radii, but a starter's prototype accepts no drawing that is nearer to a rival."""
        if self.rivals is None:
            return self.radii
        nearest = 1 - matmul(self.rivals, embeddings.T).max(axis=0)[:, None]
        return np.where(self.codes.units > 0, self.radii, np.minimum(self.radii, nearest))

    def features(self, drawings: Codes, shapes: Array) -> Array:
        """(drawings, examples, FEATURES)."""
        ordered = np.outer(drawings.strokes, self.codes.strokes) > 0
        sized = (drawings.units[:, None] == self.codes.units) & (self.codes.units > 0)
        extra_strokes = drawings.strokes[:, None] - self.codes.strokes
        routes, strokes, sizes = map(
            partial(self._beside_the_nearest, shapes),
            (
                self._route_misfits(drawings),
                np.log1p(extra_strokes**2),
                self._size_misfits(drawings),
            ),
            (ordered, ordered, sized),
            self.fitted.look_alike_scales,
        )
        # Size chooses between shapes that fit about equally, and helps no other.
        is_outdone = shapes > shapes.min(axis=1, keepdims=True) + OUTDONE * self.fitted.radius
        sizes = [np.where(is_outdone, each.clip(0), each) for each in sizes]
        return np.stack([np.log1p(shapes), *routes, *strokes, *sizes], axis=-1)

    def least_by_label(self, values: Array) -> Array:
        """From (drawings, examples) to (drawings, labels)."""
        order, firsts = self._by_label
        least: Array = np.minimum.reduceat(values[:, order], firsts, axis=1)
        return least

    def _beside_the_nearest(
        self, shapes: Array, misfits: Array, known: Array, scale: float
    ) -> list[Array]:
        """How much worse each example fits than the nearest; then, if it looks like that one."""
        nearest = np.where(known, shapes, np.inf).argmin(axis=1)
        worse = known * (misfits - np.take_along_axis(misfits, nearest[:, None], axis=1))
        apart = self.shape_distances(self.codes.embeddings[nearest])
        return [worse, worse * np.exp(-apart / scale)]

    def _route_misfits(self, drawings: Codes) -> Array:
        ours, theirs = drawings.routes, self.codes.routes
        squares = (ours**2).sum(axis=1)[:, None] + (theirs**2).sum(axis=1)
        squares -= 2 * matmul(ours, theirs.T)
        misfits: Array = np.log1p(squares.clip(0) / LEGS / self.fitted.route_scale)
        return misfits

    def _size_misfits(self, drawings: Codes) -> Array:
        """From 0 to 1. All dots are one size."""
        least = self.dot_sizes[:, None]
        ratios = drawings.sizes[:, None].clip(least) - self.codes.sizes.clip(least)
        squares = ((ratios / [self.fitted.width_scale, self.fitted.height_scale]) ** 2).sum(axis=2)
        misfits: Array = squares / (1 + squares)
        return misfits

    @cached_property
    def dot_sizes(self) -> Array:
        """For each example, the log size of a dot in its unit, judged by the larger labels."""
        sizes = np.zeros(len(self.classes), np.float32)
        for unit in set(self.codes.units.tolist()):
            members = self.codes.units == unit
            negated = np.where(members, -self.codes.sizes.max(axis=1), np.inf)
            largest = -self.least_by_label(negated[None])[0]
            largest = np.sort(largest[np.isfinite(largest)])
            sizes[members] = largest[int(LARGER * len(largest))] + math.log(DOT)
        return sizes

    @cached_property
    def dots(self) -> Array:
        """Which examples are dots. One stray among a label's larger drawings is not."""
        small = self.codes.sizes.max(axis=1) < self.dot_sizes
        sized = np.bincount(self.classes, self.codes.units > 0)
        dots: Array = small & (2 * np.bincount(self.classes, small) > sized)[self.classes]
        return dots

    @cached_property
    def _by_label(self) -> tuple[Indices, Indices]:
        counts = np.bincount(self.classes)
        return self.classes.argsort(kind="stable"), counts.cumsum() - counts
