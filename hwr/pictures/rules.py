"""Takes the lines of ruled and squared paper away, and leaves the ink that crosses them.

A rule is what survives a morphological opening by long, nearly straight paths. These may drift,
so it can be tilted, bent with the page, or seen in perspective.
"""

import math
from collections.abc import Iterator

import numpy as np

from hwr.pictures.components import Components
from hwr.pictures.filters import Pixels, dilated, eroded
from hwr.pictures.threshold import levels_of

_DOUBLINGS = 6  # so a path has 64 samples
_SHORTEST = 0.25  # of the picture's longer side
_SMALL_PICTURE = 200
_THICKEST = 12  # pixels
_SLOPES = np.arange(-3, 4) * 0.15
_DRIFT = 0.09  # of a path, from its slope


def rules_of(darkness: Pixels, noise: float) -> Iterator[Pixels]:
    """The darkness of the long lines that run across the picture, then of those that run down."""
    stride = max(round(_SHORTEST * max(darkness.shape) / 2**_DOUBLINGS), 1)
    for image, back in ((darkness, np.asarray), (darkness.T, np.transpose)):
        # In a narrow picture, they are as long as it allows. In a small one they reach its border.
        own = min(stride, image.shape[1] * 3 // 4 >> _DOUBLINGS)
        is_possible = max(image.shape) > _SMALL_PICTURE or image[:, :3].max() > noise
        yield back(_across(image, own, noise) if is_possible and 2 * own >= stride else 0 * image)


def without_rules(darkness: Pixels, across: Pixels, down: Pixels, noise: float) -> Pixels:
    """Unchanged if the long lines seem to be the drawing's own, as in a T or a #."""
    if max(across.max(), down.max()) <= noise:
        return darkness
    rest = _less(_less(darkness, across), down)
    if not _are_printed(across, down, rest, noise):
        return darkness
    # Where a rule is as dark as the ink, a stroke shows by being thicker.
    thick_across = _thicker_than(across, darkness, noise)
    thick_down = _thicker_than(down.T, darkness.T, noise).T
    return np.maximum(rest, np.maximum(_less(thick_across, down), _less(thick_down, across)))


def _less(darkness: Pixels, rules: Pixels) -> Pixels:
    """Nothing where it is about as dark as the rules, and all of it where it is far darker."""
    excess: Pixels = darkness - np.minimum(np.minimum(rules, 204) + (rules >> 2), darkness)
    return np.asarray(excess + np.minimum(excess, darkness - excess))


def _thicker_than(rules: Pixels, darkness: Pixels, noise: float) -> Pixels:
    """What is left by the narrowest opening that wipes out these rules, which run across."""
    crests = (rules > int(noise)) & (darkness >= rules - (rules >> 2))
    if crests.any():
        for radius in range(1, _THICKEST // 2 + 1):
            opened = dilated(eroded(darkness, radius, (0,)), radius, (0,))
            if 2 * np.count_nonzero(opened[crests] < rules[crests] >> 2) > np.count_nonzero(crests):
                return _less(opened, rules >> np.uint8(2))
    return np.zeros_like(darkness)


def _are_printed(across: Pixels, down: Pixels, rest: Pixels, noise: float) -> bool:
    size, ink = max(rest.shape), levels_of(rest, noise).ink
    lines = [each > int(noise) for each in (across, down.T)]
    length = sum(np.count_nonzero(each[1:] & ~each[:-1]) for each in lines)
    span = max(each.any(axis=0).mean() for each in lines)
    if length > 8 * size or max(across.max(), down.max()) < (0.3 + 0.4 * span) * ink:
        return True
    marks = Components(rest > int(max(ink / 2, noise)))
    if len(marks) < 8 or span < 0.5:
        return False
    top, _, bottom, _ = marks.boxes()
    return bool(marks.areas[bottom - top < size / 7].sum() > marks.areas.sum() / 2)


def _across(darkness: Pixels, stride: int, noise: float) -> Pixels:
    samples = np.ascontiguousarray(darkness[:, stride // 2 :: stride].T)  # a row for each column
    found = {slope: _eroded_along(samples, stride, slope) for slope in _SLOPES}
    amounts = {slope: np.count_nonzero(levels[-1] > int(noise)) for slope, levels in found.items()}
    rules = np.zeros_like(samples)
    for slope, levels in found.items():
        if amounts[slope] > max(amounts.values()) / 3:
            spread = math.ceil(stride * abs(slope) / 2 + 0.5)  # between one sample and the next
            rules = np.maximum(rules, dilated(_opened(levels, stride, slope), spread, (1,)))
    columns = np.arange(darkness.shape[1]) // stride
    return dilated(rules, 1, (0,)).take(columns, 0, mode="clip").T


def _eroded_along(samples: Pixels, stride: int, slope: float) -> list[Pixels]:
    """For paths of 1, 2, 4 ... samples: the darkness that the best one from each pixel keeps to."""
    levels = [samples]
    for doubling in range(_DOUBLINGS):
        count = 2**doubling
        second_half = _stepped(levels[-1][count:], count * stride, -slope)
        levels.append(np.minimum(levels[-1][:-count], second_half))
    return levels


def _opened(levels: list[Pixels], stride: int, slope: float) -> Pixels:
    """Hands the darkness of each whole path back down to its halves, and so to its samples."""
    paths = levels[-1]
    for doubling in reversed(range(_DOUBLINGS)):
        count, halves = 2**doubling, np.zeros_like(levels[doubling])
        halves[count:] = _stepped(paths, count * stride, slope)
        halves[:-count] = np.maximum(halves[:-count], paths)
        paths = np.minimum(halves, levels[doubling])
    return paths


def _stepped(samples: Pixels, distance: int, slope: float) -> Pixels:
    """Moved sideways as far as the slope leads in `distance`, give or take the drift."""
    shift, moved = round(slope * distance), np.zeros_like(samples)
    if (kept := samples.shape[1] - abs(shift)) > 0:
        moved[:, max(shift, 0) :][:, :kept] = samples[:, max(-shift, 0) :][:, :kept]
    return dilated(moved, math.ceil(_DRIFT * distance), (1,))
