"""What size and height on the line say about a character: o or O, a comma or an apostrophe.

There are two sources. One is how the examples were drawn, and the other is how the label is
printed. Many people fill the pad with every example, so neither is trusted in advance: each is
fitted to the line, and counts for as much as it fits.
"""

import string
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hwr.arrays import Array, Indices
from hwr.ink.examples import Example
from hwr.reading.boxes import Boxes, corners

# Bottom and top above the baseline, and width, where a small x is 1 high.
_PRINT = {
    "acenorsuvxz": (0, 1, 0.95),
    "mw": (0, 1, 1.35),
    "bdhkt": (0, 1.7, 0.95),
    "l": (0, 1.7, 0.4),
    "f": (-0.2, 1.7, 0.9),
    "i": (0, 1.5, 0.3),
    "j": (-0.7, 1.5, 0.6),
    "gpqy": (-0.75, 1, 0.95),
    string.ascii_uppercase + string.digits + "?&%#$@": (0, 1.7, 1.15),
    "!": (0, 1.7, 0.2),
    "()[]{}/\\|": (-0.2, 1.8, 0.5),
    ".": (0, 0.1, 0.1),
    ",": (-0.35, 0.15, 0.2),
    "'’": (1.25, 1.75, 0.2),
    '"': (1.25, 1.75, 0.5),
    ":": (0, 1, 0.1),
    ";": (-0.35, 1, 0.2),
    "-": (0.55, 0.6, 0.8),
    "_": (-0.1, -0.05, 1.2),
    "+=<>": (0.2, 1.1, 1),
}
_PRINTED = {label: shape for labels, shape in _PRINT.items() for label in labels}
_X_HEIGHT, _BASELINE = 330, 700  # where print would sit on the page's pad
_MOST_EXAMPLES = 20

SMALLEST = 0.25  # of the typical size: all that is smaller counts as this small
SIZE_SPREAD = 0.15  # how much a character's log size varies, before the line shows otherwise
HEIGHT_SPREAD = 0.15
PRIOR_CHARACTERS = 3
WEIGHT = 0.03
WORST = 3.0  # spreads; a character that is further off than this is no less likely
_SCALES = np.linspace(-0.9, 0.9, 25)


class Fit(NamedTuple):
    """A layout laid over a line."""

    expected: Boxes  # for each label, in the layout's own units; NaN if it has nothing to say
    scale: float  # from those units to the line's
    floor: float  # the smallest size that counts, in the line's units
    size_spread: float
    slope: float
    offset: float
    height_spread: float

    def size_misses(self, boxes: Boxes, labels: Indices) -> Array:
        """By how many spreads each box is too large for each of its labels."""
        seen = np.maximum(boxes.size, self.floor)[:, None]
        expected = np.maximum(self.expected.size * self.scale, self.floor)[labels]
        misses: Array = np.log(seen / expected) / self.size_spread
        return misses

    def height_misses(self, boxes: Boxes, labels: Indices) -> Array:
        """By how many spreads each box is too low for each of its labels."""
        seen = (boxes.y - self.slope * boxes.x - self.offset)[:, None]
        misses = seen - self.expected.y[labels] * self.scale
        return misses / (self.height_spread * self.floor / SMALLEST)

    def as_taught(self, stroke: Array, x: float) -> Array:
        """A stroke of the character at `x`, in the size and place of the layout's labels."""
        origin = np.array([x, self.slope * x + self.offset])
        moved: Array = (stroke - origin) / self.scale + [np.nanmedian(self.expected.x), 0]
        return moved


def as_taught(labels: Sequence[str], examples: Sequence[Example]) -> Boxes:
    """For each label, the median box of its latest examples."""
    own = defaultdict(list)
    for example in examples:
        own[example.label].append(example.ink)
    return Boxes.of(
        np.median([corners(np.concatenate(ink)) for ink in own[label][-_MOST_EXAMPLES:]], axis=0)
        if label in own
        else np.full(4, np.nan)
        for label in labels
    )


def as_printed(labels: Sequence[str]) -> Boxes:
    """For each label that is a common character, its box in print."""
    shapes = np.array([_PRINTED.get(label, (np.nan,) * 3) for label in labels])
    bottom, top, width = shapes.T * _X_HEIGHT
    return Boxes(500 - width / 2, _BASELINE - top, 500 + width / 2, _BASELINE - bottom)


def fit(expected: Boxes, boxes: Boxes, labels: Indices, distances: Array) -> Fit | None:
    """Finds the scale and the baseline at which the layout best explains these characters.

    `labels` and `distances` hold each character's likeliest labels, best first.
    """
    known = np.flatnonzero(np.isfinite(expected.left[labels[:, 0]]))
    if not len(known):
        return None
    unit = boxes.typical_size()
    boxes, labels, distances = boxes(known), labels[known], distances[known]
    guess = unit / expected(labels[:, 0]).typical_size()
    fitted = Fit(expected, guess, unit * SMALLEST, SIZE_SPREAD, 0, 0, HEIGHT_SPREAD)

    # The labels depend on the scale and the scale on the labels, so try many scales.
    shifts = _SCALES[:, None, None] / SIZE_SPREAD
    costs = distances + _cost(fitted.size_misses(boxes, labels) - shifts)
    costs[:, ~np.isfinite(expected.left[labels])] = np.inf
    best = costs[costs.min(axis=2).sum(axis=1).argmin()].argmin(axis=1)
    chosen = labels[np.arange(len(labels)), best][:, None]
    shift = _median(fitted.size_misses(boxes, chosen)) * SIZE_SPREAD
    fitted = fitted._replace(scale=guess * float(np.exp(shift)))

    drops = boxes.y - expected.y[chosen[:, 0]] * fitted.scale
    slope = _slope(boxes.x, drops)
    fitted = fitted._replace(slope=slope, offset=_median(drops - slope * boxes.x))
    return fitted._replace(
        size_spread=SIZE_SPREAD * _spread(fitted.size_misses(boxes, chosen)),
        height_spread=HEIGHT_SPREAD * _spread(fitted.height_misses(boxes, chosen)),
    )


def misfit(fits: Sequence[Fit], boxes: Boxes, labels: Indices) -> Array:
    """The cost of each label for each box, by the layouts that fit sizes and heights best."""
    if not fits:
        return np.zeros(labels.shape)
    sizes = min(fits, key=lambda fit: fit.size_spread).size_misses(boxes, labels)
    heights = min(fits, key=lambda fit: fit.height_spread).height_misses(boxes, labels)
    return _cost(sizes) + _cost(heights)


def _cost(misses: Array) -> Array:
    """A label that the layout doesn't know costs what an ordinary miss does."""
    cost: Array = WEIGHT * np.minimum(np.where(np.isnan(misses), 1, misses) ** 2, WORST**2)
    return cost


def _spread(misses: Array) -> float:
    """How large the misses are, drawn towards 1 when there are few."""
    squares = np.minimum(misses**2, (2 * WORST) ** 2)
    return float(np.sqrt((squares.sum() + PRIOR_CHARACTERS) / (squares.size + PRIOR_CHARACTERS)))


def _slope(x: Array, y: Array) -> float:
    """The median slope between characters half a line apart. A few cannot show a slope."""
    half = len(x) // 2
    if half < 2:
        return 0
    return _median((y[half:] - y[:-half]) / np.maximum(x[half:] - x[:-half], 1e-100))


def _median(values: Array) -> float:
    ordered = np.sort(values, axis=None)
    return float(ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2
