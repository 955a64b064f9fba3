"""What signature_pad's `toData()` gives: a group of points for each stroke, with its pen."""

from itertools import pairwise
from typing import Any

import numpy as np

from hwr.arrays import Array
from hwr.formats.drawings import runs
from hwr.ink.strokes import checked_ink, finite_number

_ERASER = "destination-out"
_MAX_WIDTH = 2.5  # the library's default, which it uses as a radius


def is_signature(found: object) -> bool:
    """Records with a name and "points", as other tools write, are not strokes of one drawing."""
    return isinstance(found, list) and bool(found) and all(map(_is_group, found))


def strokes_of(groups: list[dict[str, Any]]) -> list[Any]:
    """The ink that is left on the pad."""
    if all(group.get("compositeOperation") != _ERASER for group in groups):
        return [group["points"] for group in groups]
    drawn = [group for group in groups if group["points"]]
    paths = checked_ink([group["points"] for group in drawn])
    points, ends = np.concatenate(paths), np.cumsum([len(path) for path in paths])
    is_ink = np.ones(len(points), bool)
    for group, path, end in zip(drawn, paths, ends, strict=True):
        if group.get("compositeOperation") == _ERASER:
            radius = abs(finite_number(group.get("maxWidth")) or _MAX_WIDTH)
            is_ink[:end] &= _distances(points[:end], path) > radius
            is_ink[end - len(path) : end] = False
    masks = np.split(is_ink, ends[:-1])
    return [stroke for path, mask in zip(paths, masks, strict=True) for stroke in runs(path, mask)]


def _is_group(found: object) -> bool:
    return (
        isinstance(found, dict)
        and isinstance(found.get("points"), list)
        and found.keys().isdisjoint({"label", "name", "word", "text", "strokes", "drawing"})
    )


@np.errstate(all="ignore")  # coordinates may be so large that their squares are not finite
def _distances(points: Array, path: Array) -> Array:
    """From each point to the nearest place on the path."""
    nearest = np.hypot(*(points - path[0]).T)
    for start, end in pairwise(path):
        step, offsets = end - start, points - start
        along = np.clip(offsets @ step / (step @ step or 1), 0, 1)
        nearest = np.fmin(nearest, np.hypot(*(offsets - along[:, None] * step).T))
    return np.asarray(nearest)
