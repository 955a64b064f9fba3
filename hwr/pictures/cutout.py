"""A line of writing on paper as the line network is shown it: level, upright, and of one size.

It has the shape of a pen's strip, with two pixels to a cell each way. Ruled lines stay in.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from hwr.arrays import Array, Flags, Points
from hwr.ink import strip
from hwr.ink.normalising import SMALL_LETTER, SPREAD, Levelling, Shear
from hwr.pictures.filters import Pixels, blurred, dilated
from hwr.pictures.threshold import levels_of

PIXELS_PER_CELL = 2
ROWS, MOST_COLUMNS = strip.ROWS * PIXELS_PER_CELL, strip.MOST_COLUMNS * PIXELS_PER_CELL
INK = 160  # the darkness of usual ink, where a cut-out is kept in bytes

_FAINT = 0.36  # of the ink's darkness: what is fainter plays no part in measuring the line
_STEEP = 0.35  # the least sine of an edge that is measured, so that a ruled line is not
_DARKEST = 1.59  # times the ink's usual darkness
_WIDENING = 1.4  # close joined-up writing needs the room


class Cutout(NamedTuple):
    pixels: Array  # (ROWS, columns, 1), where usual ink is 1 and paper 0
    places: Points  # (ROWS, columns): where each pixel lies in the picture

    @property
    def shades(self) -> Pixels:
        """The pixels as they are kept: in bytes, of only 16 values, which pack well."""
        levels = (self.pixels[..., 0] * (INK / 16)).round().clip(0, 15)
        return np.asarray(levels * 16, np.uint8)


def side_by_side(cutouts: Sequence[Cutout]) -> Cutout:
    """As one row, with the widest gap between them."""
    gap = (0, 0), (0, strip.WIDEST_GAP * PIXELS_PER_CELL)
    pixels = np.hstack([np.pad(each.pixels, (*gap, (0, 0))) for each in cutouts])
    places = np.hstack([np.pad(each.places, gap, "edge") for each in cutouts])
    return Cutout(pixels[:, : -gap[1][1]], places[:, : -gap[1][1]])


def pixels_of(shades: Pixels) -> Array:
    """The reverse of `Cutout.shades`."""
    return shades[..., None] / np.float32(INK)


class Measures(NamedTuple):
    paper: float  # its darkness
    ink: float  # and by how much that of the ink is greater
    levelling: Levelling
    middles: Points  # of the pieces of the pen's path, once levelled
    steps: Points


def measured(darkness: Pixels, mask: Flags, least_size: float = 0) -> Measures | None:
    """Of the line that lies roughly level within `mask`; None if there is only paper.

    Its small letters are at least `least_size` high, though it may show only a dash or a dot.
    """
    if not mask.any():
        return None
    smooth = blurred(darkness)
    paper = float(np.bincount(smooth[mask]).cumsum().searchsorted(np.count_nonzero(mask) / 2))
    excess = (smooth - np.minimum(smooth, int(paper))) * mask
    ink = levels_of(excess, 0).ink
    middles, steps, pen_width = _edges(excess / np.float32(ink or 1))
    if not len(steps):
        return None
    least_spread = max(pen_width / 2, least_size * SPREAD / SMALL_LETTER)
    levelling = Levelling.of(middles, steps, least_spread)
    return Measures(paper, ink, levelling, levelling.applied(middles), steps * levelling.factor)


def cutout(darkness: Pixels, mask: Flags, least_size: float = 0) -> Cutout | None:
    """The same line, with whatever lies around it."""
    if not (measures := measured(darkness, mask, least_size)):
        return None
    paper, ink, levelling, middles, steps = measures
    shear = Shear.of(middles, steps)
    shear = shear._replace(stretch=shear.stretch * _WIDENING)

    heights = strip.heights_of((np.arange(ROWS) + 0.5) / PIXELS_PER_CELL - 0.5)
    cells = _columns(shear.applied(middles).real) + 1j * heights[:, None]
    places = levelling.undone(shear.undone(cells)).astype(np.complex64)  # most of a page's memory
    pitch = 1 / (abs(levelling.factor) * PIXELS_PER_CELL)
    pixels = (sampled(darkness, places, pitch) - paper) / ink
    return Cutout(pixels.clip(0, _DARKEST)[..., None], places)


def _edges(shades: Array) -> tuple[Points, Points, float]:
    """The steep edges of the ink, as pieces of the pen's path; and the pen's width."""
    ink = np.pad(((shades - _FAINT) / _FAINT).clip(0, 1), 1)
    across, down = ink[1:-1, 2:] - ink[1:-1, :-2], ink[2:, 1:-1] - ink[:-2, 1:-1]
    rows, columns = np.nonzero(across != 0)
    # A difference spans two pixels, and a stroke has two edges.
    steps = (1j * across[rows, columns] - down[rows, columns]).astype(complex) / 4
    is_steep = np.abs(steps.imag) > _STEEP * np.abs(steps)
    pen_width = 4 * ink.sum() / (np.sqrt(across**2 + down**2).sum() + 1e-9)
    return (columns + 1j * rows)[is_steep], steps[is_steep], float(pen_width)


def _columns(inked: Array) -> Array:
    """Where to sample, in cells: from margin to margin, with wide gaps closed up."""
    left = inked.min() - strip.MARGIN
    has_ink = np.bincount((inked - left).astype(np.intp)) > 0
    has_ink = np.pad(has_ink, (0, max(strip.MARGIN, strip.LEAST_COLUMNS - len(has_ink))))
    kept = dilated(has_ink, strip.WIDEST_GAP // 2, (0,))
    kept[: strip.LEAST_COLUMNS] = True
    cells = np.flatnonzero(kept)
    count = strip.in_whole_frames(min(len(cells), strip.MOST_COLUMNS)) * PIXELS_PER_CELL
    places: Array = np.interp(np.arange(count) * len(cells) / count, np.arange(len(cells)), cells)
    return places + float(left)


def sampled(image: Any, places: Points, pitch: float) -> Array:
    """Bilinear. Where samples lie far apart, the image is shrunk first, to miss no line."""
    # Only the part that is sampled is worked on.
    top, left = (max(int(part.min() - 2 * pitch), 0) for part in (places.imag, places.real))
    bottom, right = (max(int(part.max() + 2 * pitch), 0) + 2 for part in (places.imag, places.real))
    top, left = min(top, image.shape[0] - 1), min(left, image.shape[1] - 1)
    image, places = image[top:bottom, left:right], places - complex(left, top)
    while pitch > 2:
        image, places, pitch = blurred(image)[::2, ::2], places / 2, pitch / 2
    padded = np.pad(image, ((1, 2), (1, 2)))
    # Each pixel's square of four is fetched as one, since in a browser every fetch is slow.
    # There `take` is three times slower still.
    squares = np.dstack([padded[:-1, :-1], padded[:-1, 1:], padded[1:, :-1], padded[1:, 1:]])
    y = (places.imag + 1).clip(0, image.shape[0] + 1).astype(np.float32)
    x = (places.real + 1).clip(0, image.shape[1] + 1).astype(np.float32)
    above, before = np.floor(y), np.floor(x)
    index = above.astype(np.intp) * squares.shape[1] + before.astype(np.intp)
    fetched = squares.view(f"V{4 * squares.itemsize}").ravel()[index][..., None].view(squares.dtype)
    corners = np.moveaxis(fetched, -1, 0).astype(np.float32, "C")
    upper, lower = corners[::2] + (corners[1::2] - corners[::2]) * (x - before)
    samples: Array = upper + (lower - upper) * (y - above)
    return samples
