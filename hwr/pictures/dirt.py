"""Tells writing from the other marks on paper: dust, creases, holes, bindings and edges."""

import numpy as np

from hwr.arrays import Array, Flags
from hwr.errors import MAX_LINE_STROKES, InputError
from hwr.pictures.components import Components
from hwr.pictures.filters import Pixels, eroded
from hwr.pictures.sheet import EDGE, INSIDE, OUTSIDE
from hwr.pictures.threshold import Levels

# A mark's size is its area in squares of the pen. Its strength is its darkest over the ink.
_CRUMB, _SPECK = 0.25, 5
_MOST_INK = 120_000  # about three full pages
_SOLID = 0.4  # of a picture; only a few bold signs cover more
_FIRM = 0.65
_SHORTEST = 4  # widths of the pen, for a faint mark to be a letter
_SECOND_PEN = 0.25  # so much faint ink beside the firm is writing, and not scratches
_PATTERN = 60  # specks; no writing has so many more of them than of other marks
_FEW = 4  # marks, as in one sign
_NEAR, _NEAR_AT_EDGE = 2, 0.8  # in heights of a usual mark
_FURTHEST_DOT = 3  # in lengths of one


def without_dirt(mask: Flags, darkness: Pixels, zones: Pixels, levels: Levels, pen: float) -> Flags:
    """A doubtful mark counts only near sure writing, and the weaker it is, the nearer."""
    if np.count_nonzero(mask) / pen**2 > (_MOST_INK if mask.mean() < _SOLID else _MOST_INK / 20):
        raise InputError("The picture has more ink than a page of writing. Crop it.")
    marks = Components(mask)
    if not len(marks):
        return mask
    strengths = marks.largest(darkness.ravel()[marks.pixels]) / levels.ink
    sizes, zone = marks.areas / pen**2, zones.ravel()[marks.pixels]
    is_ink = (strengths > levels.faint / levels.ink) & (sizes > _CRUMB)
    is_ink &= marks.mean(zone == OUTSIDE) < 0.3
    if np.count_nonzero(is_ink) > MAX_LINE_STROKES:
        raise InputError(f"The picture has over {MAX_LINE_STROKES:,} marks. Crop it.")
    specks = np.sort(strengths[is_ink & (sizes <= _SPECK)])
    if len(specks) > _PATTERN + np.count_nonzero(is_ink) / 2:  # dotted paper, or a dirty scan
        is_ink &= (sizes > _SPECK) | (strengths > 1.25 * specks[len(specks) // 2])

    boxes = marks.boxes()
    heights, extents = boxes[2] - boxes[0], (boxes[2:] - boxes[:2]).max(axis=0)
    is_firm = is_ink & (sizes > _SPECK) & (strengths > _FIRM)
    is_stray = _is_on_rim_or_blot(marks, mask, zone, extents, pen)
    if np.count_nonzero(is_firm & ~is_stray) < _FEW:  # a closely cropped sign lies on the rim
        is_stray[:] = False
    is_at_edge = marks.mean(zone <= EDGE) > 0
    is_stray |= is_at_edge
    is_sure = is_firm & ~is_stray
    if not is_sure.any():
        return marks.mask(is_ink & (is_firm | ~is_at_edge))

    # Faint and far longer than any letter: the shadow of the sheet's edge, or a fold.
    is_ink &= (strengths > _FIRM) | (
        extents < max(2 * extents[is_sure].max(), 0.6 * max(mask.shape))
    )
    is_pale = is_ink & ~is_sure & ~is_stray & (extents > _SHORTEST * pen)
    if extents[is_pale].sum() > _SECOND_PEN * extents[is_sure].sum():
        is_sure |= is_pale
    height, extent = (np.average(v[is_sure], weights=sizes[is_sure]) for v in (heights, extents))
    trust = (strengths.clip(0, 1) ** 2 * sizes.clip(0, 1)) ** 1.5
    reaches = np.where(is_stray, _NEAR * height, _FURTHEST_DOT * extent * trust + height / 2)
    reaches[is_at_edge] = _NEAR_AT_EDGE * height
    reaches[is_stray & ~is_firm] = height / 2
    doubtful = is_ink & ~is_sure
    is_ink[doubtful] = _distances(boxes[:, doubtful], boxes[:, is_sure]) <= reaches[doubtful]
    return marks.mask(is_ink)


def _is_on_rim_or_blot(
    marks: Components, mask: Flags, zone: Pixels, extents: Array, pen: float
) -> Flags:
    """As a scanner's shadow is, or a punched hole."""
    on_rim = marks.mean(zone != INSIDE)
    is_broad = marks.mean(eroded(mask, round(1.2 * pen)).ravel()[marks.pixels]) > 0.1
    return (on_rim > 0.4) | (is_broad & ((on_rim > 0) | (marks.areas > 0.6 * extents**2)))


def _distances(boxes: Array, others: Array) -> Array:
    """From each box to the nearest of the others, across or down."""
    gaps = (np.maximum(others[:2] - box[2:], box[:2] - others[2:]) for box in boxes.T[..., None])
    return np.array([each.max(axis=0).min() for each in gaps])
