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
    columns, rows = _one_point_per_cell(starts, ends, size).clip(0, size - 1).astype(int).T
    cells = np.zeros((size, size))
    cells[rows, columns] = 1
    return cells


def _one_point_per_cell(starts: Array, ends: Array, size: int) -> Array:
    """Cuts each segment where it crosses the grid's lines, and gives the middles of the pieces."""
    moves = ends - starts  # (segments, 2)
    gaps = np.arange(size + 1) - starts[:, :, None]  # (segments, 2, lines)
    cuts = np.divide(gaps, moves[:, :, None], out=np.zeros_like(gaps), where=moves[:, :, None] != 0)
    cuts = np.sort(cuts.reshape(len(starts), -1).clip(0, 1))
    cuts = np.pad(cuts, ((0, 0), (1, 1)), constant_values=(0, 1))
    segment, piece = np.nonzero(np.diff(cuts) > 1e-9)
    middles = (cuts[segment, piece] + cuts[segment, piece + 1]) / 2
    points: Array = starts[segment] + middles[:, None] * moves[segment]
    return points
