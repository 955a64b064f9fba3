"""Ink as evenly spaced points, each with what the pen was doing there.

Whatever the device, speed, place and size, the same shape gives the same trace. Writing it
backwards or in another order only reorders the points.
"""

import math
from typing import NamedTuple

import numpy as np

from hwr.arrays import Array, Points
from hwr.ink.strokes import Ink

POINTS = 96
NO_SIZE = -800.0  # the log size of a tap: below the log of any float

# Lengths are shares of the drawing's longer side.
_NEAR, _FAR = 0.05, 0.2  # how far along the stroke a heading and a bend look
_DOT = 0.09  # a stroke this small is a dot; at twice this it is not one at all
_LEAST_INK = 0.15  # a dot counts as a line of this length
_END = 0.1
_MANY = 50  # strokes; more are not counted
_LOOKS = np.array([0, -_NEAR, _NEAR, -_FAR, _FAR])[:, None]
# A hair off centre, so that no point of a regular shape falls exactly between two strokes.
_SPACING = (np.arange(POINTS) + 0.5001) / POINTS
_PREVIOUS = np.maximum(np.arange(POINTS) - 1, 0)


class Trace(NamedTuple):
    """Each array has one value for each point. x + iy stands for a point or a direction."""

    places: Points  # around their mean, with a spread of about 1
    headings: Points  # 1 long on a straight line, shorter in a corner, and 0 in a dot
    bends: Points  # towards the inside of a curve, or from a stroke's end into the stroke
    dots: Array  # 1 in a dot
    ends: Array  # 1 at either end of a stroke
    lifts: Array  # 1 where the pen has been lifted since the point before
    proportions: tuple[float, float]  # logs of the ink's length by its spread, and of its aspect
    measures: tuple[float, float, float]  # logs of its size and height; its count of strokes

    @property
    def orientations(self) -> Points:
        """Headings with their angle doubled, which makes opposite directions equal."""
        return self.headings**2 / (np.abs(self.headings) + 0.001)


def trace(ink: Ink) -> Trace:
    """Finite for any finite ink."""
    points, log_size = _in_unit_square(np.concatenate(ink))
    counts = np.array([len(stroke) for stroke in ink])
    last = counts.cumsum() - 1
    first = last - counts + 1
    extents = np.maximum.reduceat(points, first) - np.minimum.reduceat(points, first)
    lineness = (extents.max(axis=1) / _DOT - 1).clip(0, 1)

    z = points[:, 0] + 1j * points[:, 1]
    steps = np.abs(z[1:] - z[:-1])
    steps[last[:-1]] = 1  # any gap will do to keep the strokes apart
    along = np.concatenate([[0], steps.cumsum()])
    lengths = along[last] - along[first]

    shares = np.maximum(lengths * lineness, _LEAST_INK)
    totals = shares.cumsum()
    marks = _SPACING * totals[-1]
    stroke = totals.searchsorted(marks)
    start, stop, line = along[first[stroke]], along[last[stroke]], lineness[stroke]
    at = stop - (totals[stroke] - marks) * (lengths / shares)[stroke]
    looks = np.minimum(np.maximum(at + _LOOKS, start), stop)
    here, behind, ahead, far_behind, far_ahead = np.interp(looks, along, z)
    to_end = np.minimum(at - start, stop - at) / max(_END, 2 * totals[-1] / POINTS)

    places = here - here.sum() / POINTS
    wide, tall = (math.sqrt(v @ v / POINTS) + 0.001 for v in (places.real, places.imag))
    spread = max(wide, tall)
    # Half-way between keeping the aspect and filling a square, and a dash stays a dash.
    x_scale, y_scale = (math.sqrt(max(v, 0.3 * spread) * spread) for v in (wide, tall))
    wide, tall = wide + 0.1 * spread, tall + 0.1 * spread
    return Trace(
        places=places.real / x_scale + 1j * places.imag / y_scale,
        headings=line * (ahead - behind) / (looks[2] - looks[1] + 1e-6),
        bends=line * (far_behind + far_ahead - 2 * here) / _FAR,
        dots=1 - line,
        ends=line * np.maximum(1 - to_end, 0),
        lifts=np.sign(stroke - stroke[_PREVIOUS], dtype=float),
        proportions=(math.log(totals[-1] / (3.5 * spread)), math.log(wide / tall)),
        measures=(log_size, log_size + math.log(3.5 * tall), min(len(ink), _MANY)),
    )


def _in_unit_square(points: Array) -> tuple[Array, float]:
    """The points with a longer side of 1, and the log of what that side was."""
    offsets = points / 2 - points.min(axis=0) / 2  # halved, so that nothing overflows
    half = float(offsets.max())
    return (offsets / half, math.log(half) + math.log(2)) if half else (offsets, NO_SIZE)
