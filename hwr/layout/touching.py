"""Tracing cuts a letter into pieces, which may seem to lie in different rows. They still touch."""

import numpy as np

from hwr.arrays import Array, Indices
from hwr.ink.strokes import Ink, fitted

CELL = 1.8  # in usual steps from one point to the next: strokes in one cell touch
WHOLE = 0.85  # a row that has this share of some touching strokes takes them all
ATTACHED = 0.6  # a row of which this share hangs on other rows is none


def reunited(ink: Ink, rows: Indices, lengths: Array) -> Indices:
    """The row of each traced stroke, given the rows that their places suggest."""
    groups = _touching(fitted(ink))
    shares = np.zeros((len(ink), rows.max() + 1))
    np.add.at(shares, (groups, rows), lengths)
    homes = shares.argmax(axis=1)[groups]
    is_away = homes != rows
    is_whole = (shares.max(axis=1) > WHOLE * shares.sum(axis=1))[groups]
    moved = np.where(is_whole, homes, rows)
    for row in range(shares.shape[1]):
        away = lengths * (is_away & (rows == row))
        if away.sum() > ATTACHED * lengths[rows == row].sum():
            moved[rows == row] = homes[away.argmax()]
    return moved


def _touching(ink: Ink) -> Indices:
    """For each stroke, the first of those that it is joined to, however indirectly."""
    steps = np.concatenate([np.hypot(*np.diff(stroke, axis=0).T) for stroke in ink])
    cells = np.concatenate(ink) / max(CELL * steps @ steps / (steps.sum() or 1), 1e-6)
    strokes = np.arange(len(ink)).repeat([len(stroke) for stroke in ink])
    firsts = list(range(len(ink)))

    def first(stroke: int) -> int:
        while firsts[stroke] != stroke:
            firsts[stroke] = firsts[firsts[stroke]]
            stroke = firsts[stroke]
        return stroke

    for offset in (0, 0.5):  # a second grid, for what the first one's lines part
        keys = np.floor(cells + offset) @ (1, 2**22)
        order = keys.argsort(kind="stable")
        meet = np.flatnonzero((np.diff(keys[order]) == 0) & (np.diff(strokes[order]) != 0))
        for pair in zip(
            strokes[order[meet]].tolist(), strokes[order[meet + 1]].tolist(), strict=True
        ):
            earlier, later = sorted(map(first, pair))
            firsts[later] = earlier
    return np.array([first(stroke) for stroke in range(len(ink))])
