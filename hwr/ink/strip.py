"""A row of writing as a strip of cells: straightened, scaled, and spread over five planes.

Four planes hold the ink by its orientation, and one holds the dots, which have no length.
The place, size and slant of the writing, and the order and direction of its strokes, leave no mark.
"""

from typing import NamedTuple, Self

import numpy as np

from hwr.arrays import Array, Indices, Points
from hwr.ink.gaps import gaps_between
from hwr.ink.normalising import SPREAD, Levelling, Shear
from hwr.ink.strokes import Ink, fitted

ROWS = 32
PLANES = ("horizontal", "falling", "vertical", "rising", "dots")
COLUMNS_PER_FRAME = 4  # of the line network's output

# Lengths are in cells.
MARGIN = 6  # left empty at either end
WIDEST_GAP = 36
LEAST_COLUMNS = 40  # room for one character
MOST_COLUMNS = 2000  # wider ink is squeezed to fit
TAPS_REACH = 1.5 * SPREAD  # from the middle of ink that is all taps to the furthest of them
MOST_PIECES = 200_000

# Measuring.
ROUGH_PIECES = 16  # to the height of the ink
LEAST_HEIGHT = 1 / 8  # of the largest stroke, which is added to that height
FLAT = 0.3  # ink whose travel is less than this share up and down is more and more a dash
DASH_SPREAD, LEAST_SPREAD = 0.16, 1e-4  # as shares of the ink's length
SLANT_PIECE = 2

# Drawing.
PIECE = 0.8
DOT = 1.2, 3.0  # a stroke is wholly a dot up to the first size, and not at all from the second
DOT_INK, MOST_INK = 3, 4  # in a dot, and in a cell
BEND = 14  # the distance from the middle line that is one radian of the curve that shortens it
INSET = 0.501  # of the highest and lowest ink, which keeps the cells around it on the strip


class Strip(NamedTuple):
    """What the line network is shown."""

    planes: Array  # (ROWS, columns, PLANES)
    lows: Points  # each stroke's top left corner: its column + i × its cells below the middle line
    highs: Points  # and its bottom right corner

    @property
    def middles(self) -> Points:
        return (self.lows + self.highs) / 2


class _Trail(NamedTuple):
    """All strokes in one array. A point is x + iy."""

    points: Points
    firsts: Indices  # where each stroke begins

    def at(self, points: Points) -> Self:
        return self._replace(points=points)

    def pieces(self, length: float) -> tuple[Points, Points]:
        """The ink cut into pieces of at most `length`: their middles, and their steps."""
        steps = np.diff(self.points, append=self.points[-1])
        steps[self.firsts - 1] = 0
        lengths = np.abs(steps)
        counts = np.ceil(lengths / max(length, lengths.sum() / MOST_PIECES)).astype(np.intp)
        segment = np.arange(len(steps)).repeat(counts)
        place = np.arange(len(segment)) - (counts.cumsum() - counts)[segment] + 0.5
        pieces = steps[segment] / counts[segment]
        return self.points[segment] + place * pieces, pieces

    def boxes(self) -> tuple[Points, Points]:
        """Each stroke's top left and bottom right corner."""
        x, y = self.points.real, self.points.imag
        low, high = (
            extreme.reduceat(x, self.firsts) + 1j * extreme.reduceat(y, self.firsts)
            for extreme in (np.minimum, np.maximum)
        )
        return low, high


def strip(ink: Ink) -> Strip:
    """Needs at least one stroke. The strip is finite, and no wider than its ink warrants."""
    counts = np.array([len(stroke) for stroke in ink])
    (points,) = fitted((np.concatenate(ink),))
    trail = _Trail(points[:, 0] + 1j * points[:, 1], counts.cumsum() - counts)
    low, high = trail.boxes()
    if largest := np.abs(high - low).max():
        height = min(largest, np.ptp(points[:, 1]) + LEAST_HEIGHT * largest)
        middles, steps = trail.pieces(height / ROUGH_PIECES)
        levelling = Levelling.of(middles, steps, _least_spread(steps, len(ink)))
        trail = trail.at(levelling.applied(trail.points))
        trail = trail.at(Shear.of(*trail.pieces(SLANT_PIECE)).applied(trail.points))
    else:  # only taps, which can be measured by nothing but each other
        trail = trail.at(trail.points * TAPS_REACH)
    return _drawn(_closed_up(trail))


def _least_spread(steps: Points, strokes: int) -> float:
    """A dash has no height to be measured by, so its length stands in."""
    length = np.abs(steps).sum()
    flatness = max(1 - np.abs(steps.imag).sum() / length / FLAT, 0)
    return float(length * max(DASH_SPREAD * flatness / strokes, LEAST_SPREAD))


def _closed_up(trail: _Trail) -> _Trail:
    """Beginning at the margin, with no gap wider than `WIDEST_GAP`."""
    left, right = (corner.real for corner in trail.boxes())
    order = left.argsort()
    gaps = gaps_between(left[order], right[order])
    shifts = np.empty(len(left))
    shifts[order] = np.append(left.min() - MARGIN, np.maximum(gaps - WIDEST_GAP, 0)).cumsum()
    points = trail.points - shifts.repeat(np.diff(trail.firsts, append=len(trail.points)))
    squeeze = min((MOST_COLUMNS - MARGIN) / points.real.max(), 1)
    return trail.at(points.real * squeeze + 1j * points.imag)


def _drawn(trail: _Trail) -> Strip:
    low, high = trail.boxes()
    middles, steps = trail.pieces(PIECE)
    # Each piece is shared between the two orientations that it lies between.
    turns = np.angle(steps) % np.pi * (4 / np.pi)
    plane, share = turns.astype(np.intp), turns % 1
    dotness = np.interp(np.abs(high - low), DOT, (1, 0))

    places = np.concatenate([middles, middles, (low + high) / 2])
    planes = np.concatenate([plane % 4, (plane + 1) % 4, np.full(len(low), 4)])
    amounts = np.concatenate(
        [np.abs(steps) * (1 - share), np.abs(steps) * share, DOT_INK * dotness]
    )
    columns = in_whole_frames(max(int(high.real.max()) + MARGIN, LEAST_COLUMNS))
    sums = _bilinear_sums(places, planes, amounts, columns)
    # The root lets a little ink count for much, so that a small mark is not drowned.
    return Strip(np.sqrt(np.minimum(sums, MOST_INK)), low, high)


def in_whole_frames(columns: int) -> int:
    """Rounded up, as in training. The network would take a frame that is cut short for a dot."""
    return columns + -columns % COLUMNS_PER_FRAME


def heights_of(rows: Array) -> Array:
    """How many cells below the middle line each of these rows of a strip lies."""
    return BEND * np.arcsin((rows - (ROWS - 1) / 2) / (ROWS / 2))


def _bilinear_sums(places: Points, planes: Indices, amounts: Array, columns: int) -> Array:
    """Shares each amount among the four cells around its place."""
    # Long ascenders and descenders are shortened, not cut off.
    bent = np.sin((places.imag / BEND).clip(-np.pi / 2, np.pi / 2))
    y = (ROWS - 1) / 2 + (ROWS / 2 - INSET) * bent
    row, column = y.astype(np.intp), places.real.astype(np.intp)
    down, across = y - row, places.real - column
    cell, right, below = (
        (row * columns + column) * len(PLANES) + planes,
        len(PLANES),
        columns * len(PLANES),
    )
    cells = np.concatenate([cell, cell + right, cell + below, cell + below + right])
    upper, lower = amounts * (1 - down), amounts * down
    shares = np.concatenate(
        [upper * (1 - across), upper * across, lower * (1 - across), lower * across]
    )
    return np.bincount(cells, shares, ROWS * below).astype(np.float32).reshape(ROWS, columns, -1)
