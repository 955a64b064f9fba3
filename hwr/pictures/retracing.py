"""Where the pen went twice, side by side, the ink is broad and thinning finds only one line."""

import numpy as np

from hwr.arrays import Array, Flags, Points

_REACH = 1.4  # in widths of the pen; ink that reaches further to one side is another line
_BROAD = 1.35  # times the usual width
_ROUNDING = 1.5  # pixels, by which the grid alone can make one line broader than another
_FEWEST_POINTS = 2
_TIP = 1  # points; the round end of a broad stretch is narrow
_SAMPLES = 14


def with_retraced(lines: list[Points], mask: Flags, width: float) -> list[Points]:
    """The lines, of which each broad stretch has become two."""
    long = [line for line in lines if len(line) > _FEWEST_POINTS]
    if not long:
        return lines
    points = np.concatenate(long)
    headings = np.concatenate([np.gradient(line) for line in long])
    normals = 1j * headings / (np.abs(headings) + 1e-9)
    left, right = (_ink_beside(points, side * _REACH * width * normals, mask) for side in (1, -1))
    widths = (left + right) * _REACH * width
    usual = np.sort(widths)[len(widths) // 2]
    is_broad = (widths > max(_BROAD * usual, usual + _ROUNDING)) & (np.maximum(left, right) < 1)
    apart = (widths - usual) / 2 * normals

    ends = np.cumsum([len(line) for line in long])
    found = [line for line in lines if len(line) <= _FEWEST_POINTS]
    for line, end in zip(long, ends.tolist(), strict=True):
        own = slice(end - len(line), end)
        found += _doubled(line, is_broad[own], apart[own])
    return found


def _doubled(line: Points, is_broad: Flags, apart: Points) -> list[Points]:
    """One stroke ends along one side of a broad stretch, and the next begins along the other.

    Where the line ends in it, they are one stroke that turns back, as in the stem of an n.
    """
    edges = np.flatnonzero(np.diff(is_broad, prepend=False, append=False)).reshape(-1, 2)
    strokes: list[Points] = []
    stroke, done = line[:0], 0
    for first, last in edges[edges[:, 1] - edges[:, 0] >= _FEWEST_POINTS].tolist():
        one, other = (line[first:last] + side * apart[first:last] for side in (1, -1))
        if first <= _TIP:
            stroke = np.concatenate([one[::-1], line[:first], other])
        elif last >= len(line) - _TIP:
            return [
                *strokes,
                np.concatenate([stroke, line[done:first], one, line[last:], other[::-1]]),
            ]
        else:
            strokes.append(np.concatenate([stroke, line[done:first], one]))
            stroke = other
        done = last
    return [*strokes, np.concatenate([stroke, line[done:]])]


def _ink_beside(points: Points, rays: Points, mask: Flags) -> Array:
    """The share of each ray that lies in ink, before it first leaves."""
    places = points + (0.5 + 0.5j) + rays * (np.arange(_SAMPLES)[:, None] + 0.5) / _SAMPLES
    rows, columns = places.imag.astype(np.intp), places.real.astype(np.intp)
    is_inked = mask[rows.clip(0, mask.shape[0] - 1), columns.clip(0, mask.shape[1] - 1)]
    shares: Array = np.logical_and.accumulate(is_inked).mean(axis=0)
    return shares
