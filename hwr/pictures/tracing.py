"""Traces a picture into strokes, with numpy alone, so that the library and the tab agree."""

import math
from collections.abc import Generator

import numpy as np

from hwr.arrays import Flags
from hwr.errors import InputError
from hwr.ink.strokes import Ink, marked_as_traced
from hwr.pictures import threshold, tone
from hwr.pictures.centre_lines import centre_lines
from hwr.pictures.filters import Pixels, blurred, enlarged
from hwr.pictures.rules import rules_of, without_rules
from hwr.pictures.sheet import sheet_of

WORKING_PIXELS = 3_200_000  # whoever decodes a larger picture shrinks it to this
_BEST_WIDTH = 4  # of a stroke, in pixels: a narrower one is thinned to a staircase
_WIDEST = 10  # and a wider one only takes longer


def traced(pixels: Pixels, scale: float = 1) -> Ink:
    """The strokes in (rows, columns) of grey, or with 2 to 4 channels; `scale` units a pixel."""
    steps = tracing(pixels, scale)
    while True:
        try:
            next(steps)
        except StopIteration as end:
            ink: Ink = end.value
            return ink


def tracing(pixels: Pixels, scale: float = 1) -> Generator[float, None, Ink]:
    """The same in steps, each of which yields the share that is done."""
    colours = tone.opaque(pixels)
    greys = tone.grey(colours)
    pen = tone.pen_of(greys)
    if pen.is_light:
        colours, greys = ~colours, ~greys
    yield 0.15
    darkness = tone.darkness_of(greys, pen)
    yield 0.3
    on_sheet = sheet_of(colours, darkness, tone.broadest_stroke(pen, greys.shape))
    corner, darkness, on_sheet = _cropped(on_sheet, 0, darkness, on_sheet)
    noise = threshold.noise_of(darkness[on_sheet])
    yield 0.4
    across, down = rules_of(darkness, noise)
    yield 0.55
    darkness = without_rules(darkness, across, down, threshold.levels_of(darkness, noise))
    levels = threshold.levels_of(darkness * on_sheet, noise)
    yield 0.65
    is_dark = (darkness > max(levels.ink / 3, noise)) & on_sheet & bool(levels.ink)
    width = threshold.width_of(darkness * on_sheet, levels)
    inset, darkness, on_sheet = _cropped(is_dark, math.ceil(2 * width), darkness, on_sheet)
    zoom, darkness, on_sheet = _zoomed(darkness, on_sheet, width)
    mask = threshold.ink_mask(darkness, on_sheet, levels, width * zoom)
    yield 0.8
    lines = sorted(centre_lines(mask, width * zoom), key=lambda line: line.real.min())
    if not lines:
        raise _no_ink()
    placed = (((line + 0.5 + 0.5j) / zoom + inset + corner) * scale for line in lines)
    return marked_as_traced(tuple(line.view(float).reshape(-1, 2).round(2) for line in placed))


def _cropped(
    wanted: Flags, margin: int, darkness: Pixels, on_sheet: Flags
) -> tuple[complex, Pixels, Flags]:
    """The top left corner of the box around `wanted`, and what lies in that box."""
    rows, columns = np.flatnonzero(wanted.any(axis=1)), np.flatnonzero(wanted.any(axis=0))
    if not len(rows):
        raise _no_ink()
    top, left = max(rows[0] - margin, 0), max(columns[0] - margin, 0)
    box = slice(top, rows[-1] + 1 + margin), slice(left, columns[-1] + 1 + margin)
    return complex(left, top), darkness[box], on_sheet[box]


def _zoomed(darkness: Pixels, on_sheet: Flags, width: float) -> tuple[float, Pixels, Flags]:
    """The factor that brings strokes to a good width, and the pictures at that size."""
    zoom = 1.0
    while width * zoom > _WIDEST:
        zoom, darkness, on_sheet = zoom / 2, blurred(darkness)[::2, ::2], on_sheet[::2, ::2]
    factor = min(round(_BEST_WIDTH / width), int(math.sqrt(2 * WORKING_PIXELS / darkness.size)))
    if factor > 1:
        return factor, enlarged(darkness, factor), on_sheet.repeat(factor, 0).repeat(factor, 1)
    return zoom, darkness, on_sheet


def _no_ink() -> InputError:
    return InputError("The picture has no ink.")
