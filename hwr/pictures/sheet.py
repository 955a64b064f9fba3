"""Finds the paper in a photo, so that the table and what lies on it are not read."""

import numpy as np

from hwr.arrays import Array, Flags
from hwr.pictures.components import Components
from hwr.pictures.filters import Pixels, closed, dilated, eroded

_CELLS = 200  # along the longer side
_LEAST_CELL = 2  # pixels; a smaller picture is all paper
_EDGE = 0.07  # the step between neighbouring cells, in the log of a colour channel
_SAME_TINT = 0.2  # between two parts of the paper, in the same unit
_DEEPEST_SHADE = 1.3
_SEAM = 6  # cells: half the width of a shadow's edge
_INKED = 50  # the darkness that shows that a part of the paper is written on


def sheet_of(colours: Pixels, darkness: Pixels, broadest: int) -> Flags:
    """Which pixels are well inside the paper. `colours` have dark ink, up to `broadest` wide."""
    cell = round(max(darkness.shape) / _CELLS)
    if cell < _LEAST_CELL or min(darkness.shape) < 8 * cell:
        return np.ones(darkness.shape, bool)
    rows, columns = (side // cell for side in darkness.shape)
    samples = colours[cell // 2 :: cell, cell // 2 :: cell][:rows, :columns]
    bare = np.log(closed(samples, broadest // cell + 1) + np.float32(20))
    is_even = (dilated(bare, 1) - eroded(bare, 1)).max(axis=2) < _EDGE
    regions = Components(eroded(is_even, 1))  # eroded, to stop leaks where an edge is faint
    if not len(regions):
        return np.ones(darkness.shape, bool)

    blocks = darkness[: rows * cell, : columns * cell].reshape(rows, cell, columns, cell)
    paper = regions.mask(_paper_among(regions, bare, blocks))
    inside = _filled(dilated(paper, 1))
    spare = [(0, side % cell) for side in darkness.shape]
    return np.pad(inside.repeat(cell, 0).repeat(cell, 1), spare, "edge")


def _paper_among(regions: Components, bare: Array, blocks: Pixels) -> Flags:
    """The likeliest region, and those that look like more of it, beyond a shadow or a fold."""
    at = regions.rows, regions.columns
    colours = np.array([regions.mean(channel) for channel in bare[at].T])
    brightness = colours.mean(axis=0)
    # Between lines of ink, paper is smooth. Wood and cloth are nowhere so.
    grain = regions.mean(blocks.min(axis=1).mean(axis=2)[at]) + 4
    off_centre = np.hypot(*(np.array(at).T / bare.shape[:2] - 0.5).T)
    extent = regions.areas * regions.mean(np.exp(-8 * off_centre**2))
    main = (extent**0.7 * np.exp(2.5 * brightness) / grain).argmax()

    tints = colours - brightness
    is_inked = regions.areas * regions.mean(blocks.max(axis=1).max(axis=2)[at] > _INKED) > 5
    is_paper: Flags = (
        is_inked
        & (np.ptp(tints - tints[:, [main]], axis=0) < _SAME_TINT)
        & (brightness > brightness[main] - _DEEPEST_SHADE)
        & (grain < 1.6 * grain[main])
        & (regions.areas > 0.02 * regions.areas[main])
    )
    is_paper[main] = True
    return is_paper


def _filled(mask: Flags) -> Flags:
    """Without seams and holes."""
    gaps = Components(~closed(np.pad(mask, _SEAM + 1), _SEAM))
    return ~gaps.mask(np.arange(len(gaps)) == 0)[_SEAM + 1 : -_SEAM - 1, _SEAM + 1 : -_SEAM - 1]
