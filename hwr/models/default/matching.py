"""Two elastic ways to compare drawings point by point: without their order, and with it."""

import numpy as np

from hwr.arrays import Array
from hwr.ink.trace import POINTS, Trace

OUTLINE = POINTS // 3, 7  # points, and numbers for each
ROUTE = 24, 5

_SLACK = 4  # how many points one route may run ahead of the other
_LEGS = np.arange(ROUTE[0])[:, None]
_BAND = (_LEGS + np.arange(-_SLACK, _SLACK + 1)).clip(0, ROUTE[0] - 1)
_MARKS = np.linspace(0, 1, ROUTE[0] + 1)


def outline(trace: Trace) -> Array:
    """Every third point: its place, its orientation, its bend, and whether it is in a dot."""
    z, turn, bend = trace.places, 0.8 * trace.orientations, 0.6 * trace.bends
    numbers = [z.real, z.imag, turn.real, turn.imag, bend.real, bend.imag, 0.7 * trace.dots]
    return np.array(numbers).T[1::3]


def route(trace: Trace) -> Array:
    """The pen's whole way, in equal legs: their place, direction, and share spent in the air."""
    z = trace.places
    steps = np.abs(z - np.concatenate([z[:1], z[:-1]])) * (1 + trace.lifts) + 1e-6
    along = steps.cumsum()
    marks = _MARKS * along[-1]
    stops = np.interp(marks, along, z)
    flown = np.interp(marks, along, (steps * trace.lifts).cumsum()) / marks[1]
    middles, legs = (stops[1:] + stops[:-1]) / 2, stops[1:] - stops[:-1]
    legs *= 2 / (np.abs(legs) + 0.05)
    air = 2.5 * (flown[1:] - flown[:-1])
    return np.array([middles.real, middles.imag, legs.real, legs.imag, air]).T


def outline_gaps(ours: Array, theirs: Array) -> Array:
    """The mean squared distance to the nearest point of the other outline, there and back.

    `ours` is (drawings, *OUTLINE), and `theirs` is (drawings, candidates, *OUTLINE).
    """
    squares = _squared_distances(ours, theirs)
    # The copy lays out the other axis last, where the smallest is found far faster.
    there, back = squares.min(axis=3), squares.transpose(0, 2, 3, 1).copy().min(axis=3)
    gaps: Array = np.maximum(there.sum(axis=1) + back.sum(axis=2), 0) / OUTLINE[0]
    return gaps


def route_gaps(ours: Array, theirs: Array) -> Array:
    """Dynamic time warping: the mean squared distance when both go forwards, each at any pace.

    `ours` is (drawings, *ROUTE), and `theirs` is (drawings, candidates, *ROUTE).
    """
    squares = _squared_distances(ours, theirs).transpose(1, 3, 0, 2)
    costs = squares[_LEGS, _BAND]  # (legs, band, drawings, candidates)
    sums = costs.cumsum(axis=1)
    best = np.full((2 * _SLACK + 2, *costs.shape[2:]), np.inf)
    best[_SLACK] = 0
    for entry, total in zip(costs - sums, sums, strict=True):
        # Come from the leg before, then move on along the band as far as pays.
        best[:-1] = total + np.minimum.accumulate(np.minimum(best[:-1], best[1:]) + entry)
    gaps: Array = np.maximum(best[_SLACK], 0) / ROUTE[0]
    return gaps


def _squared_distances(ours: Array, theirs: Array) -> Array:
    """(drawings, our points, candidates, their points)."""
    drawings, candidates, points, numbers = theirs.shape
    # |a - b|² = -2 a·b + |a|² + |b|², which is a single product once both have two more numbers.
    a, b = (
        np.ones((drawings, points, numbers + 2)),
        np.ones((drawings, numbers + 2, candidates * points)),
    )
    a[..., :-2], b[:, :-2] = ours, theirs.reshape(drawings, -1, numbers).transpose(0, 2, 1)
    a[..., -2] = np.einsum("dik,dik->di", a[..., :-2], a[..., :-2])
    b[:, -1] = np.einsum("dkj,dkj->dj", b[:, :-2], b[:, :-2])
    a[..., :-2] *= -2
    squares: Array = np.einsum("dik,dkj->dij", a, b)
    return squares.reshape(drawings, points, candidates, points)
