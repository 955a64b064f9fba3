"""Tells writing from the other marks on paper: dust, creases, punched holes and edges."""

import numpy as np

from hwr.arrays import Array, Flags
from hwr.errors import MAX_LINE_STROKES, InputError
from hwr.pictures.components import Components
from hwr.pictures.filters import Pixels, eroded
from hwr.pictures.sheet import INSIDE, OUTSIDE

# A mark's strength is its greatest darkness over the ink's. Its size is in squares of the pen.
_FAINT = 0.4  # writing on the back of the page is no stronger
_FIRM = 0.6
_CRUMB, _SPECK = 0.25, 5
_PATTERN = 60  # specks; no writing has so many more of them than of other marks
_NEAR = 0.5  # in lengths of a usual mark
_FURTHEST_DOT = 3


def without_dirt(mask: Flags, darkness: Pixels, zones: Pixels, ink: float, width: float) -> Flags:
    """A doubtful mark counts only near sure writing, and the weaker it is, the nearer."""
    marks = Components(mask)
    if not len(marks):
        return mask
    strengths = marks.largest(darkness.ravel()[marks.pixels]) / ink
    sizes, zone = marks.areas / width**2, zones.ravel()[marks.pixels]
    is_ink = (strengths > _FAINT) & (sizes > _CRUMB) & (marks.mean(zone == OUTSIDE) < 0.3)
    if np.count_nonzero(is_ink) > MAX_LINE_STROKES:
        raise InputError(
            f"The picture has over {MAX_LINE_STROKES:,} marks. Crop it to the writing."
        )

    specks = np.sort(strengths[is_ink & (sizes <= _SPECK)])
    if len(specks) > _PATTERN + np.count_nonzero(is_ink) / 2:  # dotted paper, or a dirty scan
        is_ink &= (sizes > _SPECK) | (strengths > 1.25 * specks[len(specks) // 2])

    boxes = marks.boxes()
    extents, on_rim = (boxes[2:] - boxes[:2]).max(axis=0), marks.mean(zone != INSIDE)
    is_broad = marks.mean(eroded(mask, round(1.2 * width)).ravel()[marks.pixels]) > 0.1
    is_stray = (on_rim > 0.4) | (is_broad & ((on_rim > 0) | (marks.areas > 0.6 * extents**2)))
    is_sure = is_ink & ~is_stray & (sizes > _SPECK) & (strengths > _FIRM)
    # In a closely cropped drawing, much of the ink is on the rim, and rightly so.
    if np.count_nonzero(is_sure) < 4:
        is_stray[:], is_sure = False, is_ink & (sizes > _SPECK) & (strengths > _FIRM)
    if is_sure.any():
        usual = np.average(extents[is_sure], weights=sizes[is_sure])
        trust = (strengths.clip(0, 1) ** 2 * sizes.clip(0, 1)) ** 1.5
        reaches = usual * np.where(is_stray, _NEAR, _FURTHEST_DOT * trust)
        doubtful = np.flatnonzero(is_ink & ~is_sure & (is_stray | (sizes < 3 * _SPECK)))
        is_ink[doubtful] = _distances(boxes[:, doubtful], boxes[:, is_sure]) <= reaches[doubtful]
    return marks.mask(is_ink)


def _distances(boxes: Array, others: Array) -> Array:
    """From each box to the nearest of the others, across or down."""
    gaps = (np.maximum(others[:2] - box[2:], box[:2] - others[2:]) for box in boxes.T[..., None])
    return np.array([each.max(axis=0).min() for each in gaps])
