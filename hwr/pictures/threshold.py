"""Decides which pixels are ink."""

from typing import NamedTuple

import numpy as np

from hwr.arrays import Flags
from hwr.pictures.filters import Pixels, dilated

_FAINTEST = 14  # the darkness below which nothing is ink, however clean the paper
_PENCIL = 40  # above the noise
# Shares of the ink's usual darkness:
_FAINT = 0.4
_WEAK = 0.12  # the faintest part of a stroke
_RIDGE = 0.12  # by which such a part stands out from both its sides
_VALLEY = 0.08  # by which the gap between two strokes does
_SIDE = 0.6  # how far off those sides are, in widths of the pen


class Levels(NamedTuple):
    """Degrees of darkness."""

    noise: float  # bare paper stays below it
    ink: float  # the middle of a usual stroke; 0 if nothing stands out from the noise
    rules: float = 0  # scraps of them may be left in the corners

    @property
    def faint(self) -> float:
        """What a mark must reach. Pencil beside a marker does; writing on the back does not."""
        return min(_FAINT * self.ink, max(_PENCIL + self.noise, 1.6 * self.rules))


def noise_of(darkness: Pixels) -> float:
    """From the lightest third of these pixels, which is paper even in a crowded picture."""
    counts = np.bincount(darkness.ravel()[:: darkness.size // 100_000 | 1]).cumsum()
    low, high = counts.searchsorted(counts[-1] * np.array([0.07, 0.31]))
    return float(min(_FAINTEST + high + 3 * (high - low), 90))


def levels_of(darkness: Pixels, noise: float) -> Levels:
    """A dark pixel counts for much more, so a few words outweigh a page of creases."""
    values = darkness[darkness > int(noise)]
    weights = (np.bincount(values, minlength=256) * np.arange(256.0) ** 3).cumsum()
    ink = float(weights.searchsorted(0.55 * weights[-1]))
    return Levels(noise, ink if ink > 1.5 * noise else 0)


def width_of(darkness: Pixels, levels: Levels, roughly: int) -> float:
    """Of a usual stroke, in pixels: twice the area over the outline."""
    mask = (darkness > dilated(darkness, roughly) >> 1) & (darkness > int(0.8 * levels.faint))
    sides = np.count_nonzero(mask[1:] != mask[:-1]) + np.count_nonzero(mask[:, 1:] != mask[:, :-1])
    return max(2.4 * int(np.count_nonzero(mask)) / max(int(sides), 4), 1)


def ink_mask(darkness: Pixels, levels: Levels, width: float) -> Flags:
    """What is over half as dark as the darkest nearby, so that a bold loop stays open.

    Valleys part strokes that have run together, and ridges carry a faint one up to a bold one.
    """
    nearby, beside = (dilated(darkness, max(round(reach * width), 1)) for reach in (0.7, 0.2))
    ridges, valleys = _relief(darkness, max(round(_SIDE * width), 1))
    is_dark = (darkness > (nearby >> 1) + (nearby >> 4)) & (valleys < int(_VALLEY * levels.ink + 1))
    is_ridge = (ridges > int(_RIDGE * levels.ink)) & (darkness > beside >> 1)
    return (is_dark | is_ridge) & (darkness > int(max(levels.noise, _WEAK * levels.ink)))


def _relief(darkness: Pixels, reach: int) -> tuple[Pixels, Pixels]:
    """By how much each pixel is darker, and lighter, than both its sides, in the best direction."""
    padded, slant = np.pad(darkness, reach), max(round(0.7 * reach), 1)
    rows, columns = darkness.shape
    lowest = highest = darkness
    for down, across in (0, reach), (reach, 0), (slant, slant), (slant, -slant):
        one, other = (
            padded[reach + way * down :, reach + way * across :][:rows, :columns] for way in (1, -1)
        )
        lowest = np.minimum(lowest, np.maximum(one, other))
        highest = np.maximum(highest, np.minimum(one, other))
    return darkness - lowest, highest - darkness
