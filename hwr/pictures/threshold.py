"""Decides which pixels are ink, and which marks are only dirt."""

from typing import NamedTuple

import numpy as np

from hwr.arrays import Array, Flags
from hwr.pictures.components import Components
from hwr.pictures.filters import Pixels, dilated

_FAINTEST = 14  # the darkness below which nothing is ink, however clean the paper
# Shares of the ink's usual darkness:
_WEAK = 0.2  # a faint part of a stroke
_STRONG = 0.42  # what a mark must reach somewhere; writing on the back of the page does not


class Levels(NamedTuple):
    """Two degrees of darkness."""

    noise: float  # bare paper stays below it
    ink: float  # the middle of a usual stroke; 0 if nothing stands out from the noise


def noise_of(darkness: Pixels) -> float:
    """From the lightest third of these pixels, which is paper even in a crowded picture."""
    counts = np.bincount(darkness.ravel()[:: darkness.size // 100_000 | 1]).cumsum()
    low, high = counts.searchsorted(counts[-1] * np.array([0.07, 0.31]))
    return float(min(_FAINTEST + high + 3 * (high - low), 90))


def levels_of(darkness: Pixels, noise: float) -> Levels:
    """A dark pixel counts for much more, so a few words outweigh a page of creases."""
    values = darkness[darkness > noise]
    weights = (np.bincount(values, minlength=256) * np.arange(256.0) ** 3).cumsum()
    ink = float(weights.searchsorted(0.55 * weights[-1]))
    return Levels(noise, ink if ink > 1.5 * noise else 0)


def width_of(darkness: Pixels, levels: Levels) -> float:
    """Of a usual stroke, in pixels: twice the area over the outline."""
    mask = darkness > levels.ink / 2
    sides = np.count_nonzero(mask[1:] != mask[:-1]) + np.count_nonzero(mask[:, 1:] != mask[:, :-1])
    return max(2.4 * int(np.count_nonzero(mask)) / max(int(sides), 4), 1)


def ink_mask(darkness: Pixels, on_sheet: Flags, levels: Levels, width: float) -> Flags:
    """Ink is over half as dark as the darkest nearby, so a bold loop stays open and a faint
    line whole."""
    nearby = dilated(darkness, max(round(0.7 * width), 1))
    least = max(levels.noise, _WEAK * levels.ink)
    marks = Components((darkness > (nearby >> 1) + (nearby >> 4)) & (darkness > least))
    if not len(marks):
        return np.zeros(darkness.shape, bool)
    strengths = marks.largest(darkness.ravel()[marks.pixels]) / levels.ink
    sizes = marks.areas / width**2
    is_ink = (
        (strengths > _STRONG) & (sizes > 0.25) & (marks.mean(on_sheet.ravel()[marks.pixels]) > 0.7)
    )
    return marks.mask(is_ink & ~_is_dirt(marks.boxes(), is_ink, sizes, strengths))


def _is_dirt(boxes: Array, is_ink: Flags, sizes: Array, strengths: Array) -> Flags:
    """A speck is a dot only near writing, and the weaker it is, the nearer."""
    is_writing = is_ink & (sizes > 5) & (strengths > 0.6)
    is_dirt = np.zeros(len(sizes), bool)
    if is_writing.any():
        lows, highs = boxes[:2, is_writing], boxes[2:, is_writing]
        usual = np.average((highs - lows).max(axis=0), weights=sizes[is_writing])
        reaches = usual * 3 * (strengths.clip(0, 1) ** 2 * sizes.clip(0, 1)) ** 1.5
        for speck in np.flatnonzero(is_ink & ~is_writing & (sizes < 12)):
            gaps = np.maximum(lows - boxes[2:, [speck]], boxes[:2, [speck]] - highs)
            is_dirt[speck] = gaps.max(axis=0).min() > reaches[speck]
    return is_dirt
