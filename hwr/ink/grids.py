"""Ink laid on a square grid of cells that are either on or off."""

import numpy as np

from hwr.arrays import Array
from hwr.ink.strokes import Ink, fitted

FINE = 2**20  # positions are rounded to this share of a cell, so rounding noise never picks one


def placed(ink: Ink, size: int, margin: float = 0) -> Ink:
    """The ink centred on a grid of `size` cells a side, as large as fits. The unit is a cell."""
    reach = size / 2 - margin
    return tuple(np.floor((s * reach + size / 2) * FINE + 0.5) / FINE for s in fitted(ink))


def grid(ink: Ink, size: int, margin: float = 0, thickness: float = 0) -> Array:
    """1 in each cell that the pen passed through, or within `thickness` cells of; else 0."""
    strokes = placed(ink, size, margin)
    starts = np.concatenate([stroke[:-1] if len(stroke) > 1 else stroke for stroke in strokes])
    ends = np.concatenate([stroke[1:] if len(stroke) > 1 else stroke for stroke in strokes])
    if thickness:  # a thick line is the thin one, drawn again a little to each side
        shifts = thickness * np.array([[[0, 0]], [[1, 0]], [[-1, 0]], [[0, 1]], [[0, -1]]])
        starts, ends = (starts + shifts).reshape(-1, 2), (ends + shifts).reshape(-1, 2)
    columns, rows = _one_point_per_cell(starts, ends).astype(int).clip(0, size - 1).T
    cells = np.zeros((size, size))
    cells[rows, columns] = 1
    return cells


def _one_point_per_cell(starts: Array, ends: Array) -> Array:
    """Cuts each segment where it crosses the grid's lines, and gives the middles of the pieces."""
    moves = ends - starts  # (segments, 2)
    first = np.floor(np.minimum(starts, ends)).ravel() + 1  # the first line crossed, on each axis
    counts = (np.ceil(np.maximum(starts, ends)).ravel() - first).astype(int)
    counts *= counts > 0
    crosser = np.arange(len(counts)).repeat(counts)  # for each crossing, its segment and axis
    lines = (first - counts.cumsum() + counts)[crosser] + np.arange(len(crosser))
    shares = (lines - starts.take(crosser)) / moves.take(crosser)
    # A cut at 3.25 lies a quarter of the way along segment 3.
    cuts = np.sort(np.concatenate([np.arange(len(starts) + 1), crosser // 2 + shares]))
    middles = (cuts[:-1] + cuts[1:])[cuts[1:] - cuts[:-1] > 1e-9] / 2
    segments = middles.astype(int)
    along = (middles - segments)[:, None]
    points: Array = starts.take(segments, axis=0) + along * moves.take(segments, axis=0)
    return points
