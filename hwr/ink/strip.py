"""A row of writing as a strip of cells: straightened, scaled, and spread over five planes.

Four planes hold the ink by its orientation, and one holds the dots, which have no length.
The place, size and slant of the writing, and the order and direction of its strokes, leave no mark.
"""

from typing import NamedTuple, Self

import numpy as np

from hwr.arrays import Array, Indices, Points
from hwr.ink.gaps import gaps_between
from hwr.ink.strokes import Ink, fitted

ROWS = 32
PLANES = ("horizontal", "falling", "vertical", "rising", "dots")

# Lengths are in cells.
SPREAD = 3.4  # the ink's mean distance from its middle line, which makes a small letter 9 high
MARGIN = 6  # left empty at either end
WIDEST_GAP = 36
LEAST_COLUMNS = 40  # room for one character
MOST_COLUMNS = 2000  # wider ink is squeezed to fit
PADDING = 16
TAPS_REACH = 1.5 * SPREAD  # from the middle of ink that is all taps to the furthest of them
MOST_PIECES = 200_000

# Straightening.
ROUGH_PIECES = 16  # to the height of the ink
LEAST_HEIGHT = 1 / 8  # of the largest stroke, which is added to that height
SLOPE_DOUBT = 30  # how much the ink's scatter about a slope speaks against it
MOST_TURN = 0.6  # radians
FLAT = 0.3  # ink whose travel is less than this share up and down is more and more a dash
DASH_SPREAD, LEAST_SPREAD = 0.16, 1e-4  # as shares of the ink's length
TAILS = 1.68  # ink's fourth-power mean distance over its plain one, where it has ascenders
BIN = 12  # the width of ink that gives the middle line one place
BELL, BELL_REACH = 3, 9  # in bins: the deviation of the middle line's smoothing, and its end

# Slant and width.
SLANT_PIECE = 2
SLANT_ROUNDS, SLANT_STEP, MOST_SLANT = 3, 1.5, 1.5
LITTLE_INK = 80  # with this much travel, slant and width are corrected by half
BAND = 4  # the ink's width is that of the upright bands that it touches
USUAL_DENSITY = 2.05  # cells of upward and downward travel for each cell of width
STRETCHES, STRETCH_POWER = (0.4, 3), 0.8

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

    def padded(self) -> Self:
        """With empty columns after it. Without, the network takes a short one for a character."""
        return self._replace(planes=np.pad(self.planes, ((0, 0), (0, PADDING), (0, 0))))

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
        trail = _upright(_straightened(trail, *trail.pieces(height / ROUGH_PIECES)))
    else:  # only taps, which can be measured by nothing but each other
        trail = trail.at(trail.points * TAPS_REACH)
    return _drawn(_closed_up(trail))


def _straightened(trail: _Trail, middles: Points, steps: Points) -> _Trail:
    """In cells, with the middle line at y = 0."""
    weights = np.abs(steps) / np.abs(steps).sum()
    centre = weights @ middles
    x, y = (middles - centre).real, (middles - centre).imag
    slope = weights @ (x * y) / (weights @ x**2 + 1e-18)
    # A short word that merely begins with a tall letter does not slope.
    doubt = SLOPE_DOUBT * weights @ (y - slope * x) ** 2 + 1e-18
    angle = np.arctan(weights @ (x * y) / (weights @ x**2 + doubt))
    turn = np.exp(-1j * angle.clip(-MOST_TURN, MOST_TURN))
    middles, points = (middles - centre) * turn, (trail.points - centre) * turn

    # A dash has no height to be measured by, so its length stands in.
    flatness = max(1 - np.abs(steps.imag).sum() / np.abs(steps).sum() / FLAT, 0)
    least = np.abs(steps).sum() * max(DASH_SPREAD * flatness / len(trail.firsts), LEAST_SPREAD)
    cell = max(weights @ np.abs(middles.imag), least) / SPREAD
    marks, heights = _middle_line(middles / cell, weights)
    middles, points = (
        z / cell - 1j * np.interp(z.real / cell, marks, heights) for z in (middles, points)
    )
    # Ink with no ascenders, such as a row of capitals, can be shown larger.
    spread = min(weights @ np.abs(middles.imag), (weights @ middles.imag**4) ** 0.25 / TAILS)
    return trail.at(points * SPREAD / max(spread, least / cell))


def _middle_line(middles: Points, weights: Array) -> tuple[Array, Array]:
    """The running mean of the ink's height: places along the row, and the height at each."""
    bins, members = np.unique(np.round(middles.real / BIN), return_inverse=True)
    bell = np.exp(-0.5 * (np.arange(-BELL_REACH, BELL_REACH + 1) / BELL) ** 2)
    totals, moments = (
        np.convolve(np.bincount(members, values), bell)[BELL_REACH:-BELL_REACH]
        for values in (weights, weights * middles.imag)
    )
    return bins * BIN, moments / totals


def _upright(trail: _Trail) -> _Trail:
    """Without its slant, and with narrow writing widened and wide writing narrowed."""
    middles, steps = trail.pieces(SLANT_PIECE)
    rises = np.abs(steps.imag)
    trust = rises.sum() ** 2 / (rises.sum() ** 2 + LITTLE_INK**2)
    slant = 0.0
    for _ in range(SLANT_ROUNDS):  # each round listens to the pieces that the last one left upright
        sideways = steps.real - slant * steps.imag
        votes = rises**4 / (sideways**2 + rises**2 + 1e-12) ** 2
        slant += SLANT_STEP * votes @ (sideways * np.sign(steps.imag)) / (votes @ rises + 1e-9)
    slant = trust * np.clip(slant, -MOST_SLANT, MOST_SLANT)

    width = BAND * len(set(((middles.real - slant * middles.imag) // BAND).tolist()))
    density = rises.sum() / max(width, 1)
    stretch = np.clip(density / USUAL_DENSITY, *STRETCHES) ** (STRETCH_POWER * trust)
    x, y = trail.points.real, trail.points.imag
    return trail.at((x - slant * y) * stretch + 1j * y)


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
    columns = max(int(high.real.max()) + MARGIN, LEAST_COLUMNS)
    sums = _bilinear_sums(places, planes, amounts, columns)
    # The root lets a little ink count for much, so that a small mark is not drowned.
    return Strip(np.sqrt(np.minimum(sums, MOST_INK)), low, high)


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
