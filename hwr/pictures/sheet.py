"""Finds the paper in a photo, so that the table and what lies on it are not read."""

import numpy as np

from hwr.arrays import Array, Flags
from hwr.pictures.components import Components
from hwr.pictures.filters import Pixels, closed, dilated, eroded

# Off the paper, near the paper's edge, near the picture's border, and anywhere else.
OUTSIDE, EDGE, RIM, INSIDE = range(4)

_CELLS = 200  # along the longer side
_LEAST_CELL = 2  # pixels; a smaller picture is all paper
_EDGE = 0.07  # the step between neighbouring cells, in the log of a colour channel
_SHORTEST_EDGE = 40  # cells; fewer are noise, or a knot of ink
_SAME_TINT = 0.2  # between two parts of the paper, in the same unit
_DEEPEST_SHADE = 1.3
_ROUGH = 1.7  # times the paper's grain
_NO_TABLE = 0.9  # if paper fills so much of the picture
_RIM_CELLS = 3
_LEAK = 3  # cells: half the longest stretch over which an edge may be too faint to see
_SEAM = 6  # cells: half the width of a shadow's edge
_INKED = 50  # the darkness that shows that a part of the paper is written on


def zones_of(colours: Pixels, darkness: Pixels, pen: int) -> Pixels:
    """Where each pixel lies. `colours` have dark ink, about `pen` pixels wide."""
    cell = round(max(darkness.shape) / _CELLS)
    if cell < _LEAST_CELL or min(darkness.shape) < 8 * cell:
        return np.full(darkness.shape, INSIDE, np.uint8)
    rows, columns = (side // cell for side in darkness.shape)
    blocks = darkness[: rows * cell, : columns * cell].reshape(rows, cell, columns, cell)
    samples = colours[cell // 2 :: cell, cell // 2 :: cell][:rows, :columns]
    paper = _paper(samples, blocks, max(2 * pen // cell + 1, 2))
    inside = eroded(np.pad(paper, 1), _RIM_CELLS)[1:-1, 1:-1]
    zones = paper.astype(np.uint8) + eroded(paper, _RIM_CELLS) + inside
    spare = [(0, side % cell) for side in darkness.shape]
    return np.pad(zones.repeat(cell, 0).repeat(cell, 1), spare, "edge")


def _paper(samples: Pixels, blocks: Pixels, reach: int) -> Flags:
    """Which cells are paper. No stroke is broader than twice `reach` cells."""
    bare = np.log(closed(samples, reach) + np.float32(20))
    edges = Components((dilated(bare, 1) - eroded(bare, 1)).max(axis=2) > _EDGE)
    is_even = ~edges.mask(edges.areas > _SHORTEST_EDGE)
    regions = Components(eroded(is_even, _LEAK))
    if not len(regions):
        return np.ones(is_even.shape, bool)
    # Between lines of ink, paper is smooth. Wood and cloth are nowhere so.
    grain = dilated(eroded(blocks.min(axis=1).mean(axis=2) + 4, reach), reach)
    is_inked = blocks.max(axis=1).max(axis=2) > _INKED
    paper = dilated(regions.mask(_paper_among(regions, bare, grain, is_inked)), _LEAK + 1)
    if paper.mean() < _NO_TABLE:
        usual = np.sort(grain[paper])[np.count_nonzero(paper) // 2]
        paper &= grain < _ROUGH * usual
    return _filled(paper)


def _paper_among(regions: Components, bare: Array, grain: Array, is_inked: Flags) -> Flags:
    """The likeliest region, and those that look like more of it, beyond a shadow or a fold."""
    at = regions.rows, regions.columns
    colours = np.array([regions.mean(channel) for channel in bare[at].T])
    brightness, roughness = colours.mean(axis=0), regions.mean(grain[at])
    off_centre = np.hypot(*(np.array(at).T / bare.shape[:2] - 0.5).T)
    extent = regions.areas * regions.mean(np.exp(-8 * off_centre**2))
    is_written_on = regions.areas * regions.mean(is_inked[at]) > 5
    main = (extent**0.7 * np.exp(2.5 * brightness) / roughness * (0.1 + is_written_on)).argmax()

    tints = colours - brightness
    is_paper: Flags = (
        is_written_on
        & (np.ptp(tints - tints[:, [main]], axis=0) < _SAME_TINT)
        & (brightness > brightness[main] - _DEEPEST_SHADE)
        & (roughness < _ROUGH * roughness[main])
        & (regions.areas > 0.02 * regions.areas[main])
    )
    is_paper[main] = True
    return is_paper


def _filled(mask: Flags) -> Flags:
    """Without seams and holes."""
    gaps = Components(~closed(np.pad(mask, _SEAM + 1), _SEAM))
    return ~gaps.mask(np.arange(len(gaps)) == 0)[_SEAM + 1 : -_SEAM - 1, _SEAM + 1 : -_SEAM - 1]
