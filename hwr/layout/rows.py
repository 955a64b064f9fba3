"""Finds the rows in a piece of writing, whatever the order of its strokes."""

from typing import NamedTuple, Self

import numpy as np

from hwr.arrays import Array, Indices
from hwr.errors import MAX_LINE_ROWS, InputError
from hwr.ink.gaps import gaps_between
from hwr.ink.strokes import Ink, fitted, is_traced
from hwr.layout.touching import reunited

# Lengths are in heights of a usual stroke, which is between a small letter's and a capital's.
SMALL = 0.45  # a dot, a bar or a comma, which belongs to a row but cannot begin one
SAME_ROW = 1.0  # how far off a row's middle a stroke's may lie
TOO_CLOSE = 1.3  # for two rows that lie one above the other
SCRAP = 2.0  # the same for one short stroke
END_TO_END = 2.5  # the step up or down between two rows that are really one
LONGEST_SCRAP = 3.5
LEVEL = 0.6  # two strokes' middles so close are about level
OVERHANG = 0.1  # by which ink may miss other ink, and still lie above or below it
DOT_LIFT = 0.25  # dots and bars lie so much further above a row than commas lie below it

SLOPES = np.arange(-10, 11) / 20
ENOUGH_FOR_A_SLOPE = 8  # strokes
SHARPER = 1.3  # how much better than none a slope must gather the ink
MEMORY = 0.6  # how slowly a row's middle follows its strokes
NEIGHBOURS = 2  # on either side of a stroke, over which a row's course is smoothed
SHORT_ROW = 3  # strokes; it takes in no scrap
STACKED = 0.3  # the least share of a row's strokes that lie above or below another row's
BEYOND = 0.3  # the weight of a distance past a row's end, beside one up or down
FLAT = 1.2  # a stroke is a dash if it is less than so many times as long as it is wide
DASH_HEIGHT = 0.6  # the share of its length that stands in for a dash's height


class Measures(NamedTuple):
    """One value for each stroke."""

    lefts: Array
    rights: Array
    middles: Array  # the mean y of its ink
    heights: Array  # a straight line's own; less for a word with one tall letter
    lengths: Array

    def take(self, strokes: Indices) -> Self:
        return type(self)(*(values[strokes] for values in self))

    def gaps(self) -> Array:
        return gaps_between(self.lefts, self.rights)

    @property
    def usual_height(self) -> float:
        """The mean over the ink, to which a dash counts by its length."""
        sizes = np.maximum(self.heights, DASH_HEIGHT * self.lengths * self._is_flat)
        return float(sizes @ self.lengths / (self.lengths.sum() or 1))

    @property
    def _is_flat(self) -> Array:
        return (self.lengths < FLAT * (self.rights - self.lefts)).astype(float)


def measured(ink: Ink) -> Measures:
    """Of the ink as `fitted` gives it, so that no unit is too large or too small."""
    counts = np.array([len(stroke) for stroke in ink])
    firsts = counts.cumsum() - counts
    x, y = fitted((np.concatenate(ink),))[0].T
    across, down = np.diff(x, append=0), np.diff(y, append=0)
    across[firsts - 1] = down[firsts - 1] = 0
    steps = np.hypot(across, down)
    lengths = np.add.reduceat(steps, firsts)
    shares = np.where(lengths.repeat(counts), steps, 1) / np.where(lengths, lengths, counts).repeat(
        counts
    )
    middles = np.add.reduceat(shares * (y + down / 2), firsts)
    spread = np.hypot(y + down / 2 - middles.repeat(counts), down / 4)
    heights = 4 * np.add.reduceat(shares * spread, firsts)
    return Measures(
        np.minimum.reduceat(x, firsts), np.maximum.reduceat(x, firsts), middles, heights, lengths
    )


def split_rows(ink: Ink) -> list[list[int]]:
    """The numbers of each row's strokes, from the top row down. Each stroke is in one row."""
    if not ink:
        return []
    strokes = _levelled(measured(ink))
    # Two strokes far apart are a colon, and not two rows of one speck each.
    unit = max(strokes.usual_height, 2 * float(np.ptp(strokes.middles)) / len(ink) ** 2)
    bodies = np.flatnonzero(strokes.heights > SMALL * unit)
    from_the_left = bodies[strokes.lefts[bodies].argsort(kind="stable")].tolist()
    rows = _merged(_followed(from_the_left, strokes, unit), strokes, unit)
    if len(rows) < 2:
        return [list(range(len(ink)))]
    rows.sort(key=lambda row: _course(row, strokes, np.median(strokes.lefts, keepdims=True))[0])
    owners = np.array([_distances(row, strokes, unit) for row in rows]).argmin(axis=0)
    for number, row in enumerate(rows):
        owners[row] = number
    if is_traced(ink):
        owners = reunited(ink, owners, strokes.lengths)
    return [np.flatnonzero(owners == number).tolist() for number in sorted({*owners.tolist()})]


def _levelled(strokes: Measures) -> Measures:
    """Without the slope, if there is one at which the ink gathers into clearly sharper rows."""
    if len(strokes.lefts) < ENOUGH_FOR_A_SLOPE or not (unit := strokes.usual_height):
        return strokes
    middles = strokes.middles - SLOPES[:, None] * (strokes.lefts + strokes.rights) / 2
    # How many pairs of strokes are about level with each other.
    sharpness = [
        (level.searchsorted(level + LEVEL * unit) - np.arange(len(level))).sum()
        for level in np.sort(middles)
    ]
    return strokes._replace(middles=middles[np.argmax(sharpness * np.where(SLOPES, 1, SHARPER))])


def _followed(from_the_left: list[int], strokes: Measures, unit: float) -> list[list[int]]:
    """Each stroke carries on the nearest row, or begins one."""
    rows: list[list[int]] = []
    levels: list[float] = []
    for stroke, middle in zip(from_the_left, strokes.middles[from_the_left].tolist(), strict=True):
        gaps = [abs(level - middle) for level in levels]
        if gaps and min(gaps) < SAME_ROW * unit:
            nearest = gaps.index(min(gaps))
            rows[nearest].append(stroke)
            levels[nearest] += (1 - MEMORY) * (middle - levels[nearest])
        else:
            rows.append([stroke])
            levels.append(middle)
        if len(rows) > MAX_LINE_ROWS:
            raise InputError(f"The writing is spread over more than {MAX_LINE_ROWS} rows.")
    return rows


def _merged(rows: list[list[int]], strokes: Measures, unit: float) -> list[list[int]]:
    """Gives a raised quotation mark, or the rest of a row that jumped, back to its row."""
    kept: list[list[int]] = []
    for row in sorted(rows, key=lambda row: -strokes.lengths[row].sum()):
        separations = [_separation(row, other, strokes, unit) for other in kept]
        if separations and min(separations) < 1:
            host = kept[separations.index(min(separations))]
            host[:] = sorted(host + row, key=strokes.lefts.__getitem__)
        else:
            kept.append(row)
    return kept


def _separation(row: list[int], other: list[int], strokes: Measures, unit: float) -> float:
    """Below 1 if the two are one row."""
    lefts, rights = strokes.lefts[row], strokes.rights[row]
    steps = np.abs(strokes.middles[row] - _course(other, strokes, lefts)) / unit
    # Of two true rows, one has ink above or below most of the other's.
    reached = np.append(-np.inf, np.maximum.accumulate(strokes.rights[other]))
    is_covered = reached[strokes.lefts[other].searchsorted(rights)] >= lefts - OVERHANG * unit
    # Such as the top of a Y, in a stroke of its own.
    is_scrap = len(row) == 1 and strokes.lengths[row[0]] < LONGEST_SCRAP * unit
    if is_scrap and len(other) > SHORT_ROW and is_covered.all():
        return float(steps[0] / SCRAP)
    if is_covered.mean() < STACKED:
        return float(steps.min() / END_TO_END)
    return float(np.median(steps[is_covered]) / TOO_CLOSE)


def _course(row: list[int], strokes: Measures, x: Array) -> Array:
    """The height of the row's middle at `x`."""
    span, padded = 2 * NEIGHBOURS + 1, np.pad(strokes.middles[row], NEIGHBOURS, "edge")
    middles = np.convolve(padded, np.full(span, 1 / span), "valid")
    course: Array = np.interp(x, strokes.lefts[row], middles)
    return course


def _distances(row: list[int], strokes: Measures, unit: float) -> Array:
    """From every stroke."""
    down = strokes.middles - _course(row, strokes, strokes.lefts) + DOT_LIFT * unit
    beyond = np.maximum(
        strokes.lefts[row[0]] - strokes.rights, strokes.lefts - strokes.rights[row].max()
    )
    distances: Array = np.abs(down) + BEYOND * np.maximum(beyond, 0)
    return distances
