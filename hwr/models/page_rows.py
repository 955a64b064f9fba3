"""Finds the writing in a picture: how large it is, which way up, and where its rows lie."""

import math
from functools import cache

import numpy as np

from hwr.layout.lines import CutRow, cores_in, cut_rows
from hwr.layout.maps import SIZE, LayoutNetwork, Maps
from hwr.models.text.network import probabilities, shipped_networks
from hwr.models.weights import shipped
from hwr.nn.ctc import BLANK
from hwr.pictures.filters import Pixels
from hwr.pictures.picture import Picture
from hwr.pictures.tone import sharp_darkness

_FIRST_PIXELS, _MOST_PIXELS = 400_000, 2_500_000  # that the layout network is shown
_NEAR_ENOUGH = 1.3  # times the best zoom
_LOOKS = 4
_IN_FOCUS = 0.87  # parts of a letter that is far too large look like lines, but less surely
_SHORT_WORD = 2.5  # the area of its core, in squares of a small letter's height
_SAMPLE_ROWS, _SAMPLE_COLUMNS = 3, 480  # which tell up from down
_FEW = 20  # characters, which are too few to go by
_CLEARER = 0.1  # the log probability by which a character must gain for the page to be turned over


def rows_of(picture: Picture) -> list[CutRow]:
    darkness = sharp_darkness(picture.pixels)
    zoom, maps = _focused(darkness)
    rows: list[CutRow] = []
    for turns in _ways(maps):
        found = _turned(darkness, zoom, turns) if turns else cut_rows(darkness, maps)
        if _is_upside_down(found):
            found = _turned(darkness, zoom, turns + 2)
        first = rows[-1].paragraph + 1 if rows else 0
        for row in found:
            placed = row.at(row.cutout.places * picture.scale)
            rows.append(placed._replace(paragraph=first + row.paragraph))
    return rows


@cache
def layout_network() -> LayoutNetwork:
    return LayoutNetwork(shipped("layout").description, shipped("layout").arrays())


def _focused(darkness: Pixels) -> tuple[float, Maps]:
    """The zoom at which the writing is of the size that the network sees best, and its maps."""
    zoom = min(math.sqrt(_FIRST_PIXELS / darkness.size), 1)
    for look in range(1, _LOOKS + 1):
        maps = layout_network().maps(darkness, zoom)
        sizes = maps.sizes[maps.cores > _IN_FOCUS] * maps.cell
        # Where nothing shows, the writing may be too large to be seen whole.
        better = SIZE / float(np.median(sizes)) if len(sizes) else zoom / 3
        better = min(better, math.sqrt(_MOST_PIXELS / darkness.size))
        if abs(math.log(better / zoom)) < math.log(_NEAR_ENOUGH) or look == _LOOKS:
            break
        zoom = better
    return zoom, maps


def _ways(maps: Maps) -> list[int]:
    """0 for writing that runs across and 1 for that which runs up or down, the commoner first."""
    lengths = [0.0, 0.0]
    for core in cores_in(maps):
        lengths[int(core.course.real <= 0)] += abs(core.course) / core.size**2
    main = int(lengths[1] > max(lengths[0], _SHORT_WORD))
    return [main, 1 - main] if lengths[1 - main] > _SHORT_WORD else [main]


def _turned(darkness: Pixels, zoom: float, turns: int) -> list[CutRow]:
    upright = np.ascontiguousarray(np.rot90(darkness, -turns))
    middle, new_middle = (complex(*each.shape[::-1]) / 2 for each in (darkness, upright))
    rows = []
    for row in cut_rows(upright, layout_network().maps(upright, zoom)):
        places = middle + (row.cutout.places - new_middle) / 1j**turns
        rows.append(row.at(places)._replace(turns=turns))
    return rows


def _is_upside_down(rows: list[CutRow]) -> bool:
    """By whether the line network is surer of the longest rows when they are turned over."""
    longest = sorted((row.cutout.pixels for row in rows), key=np.size)[-_SAMPLE_ROWS:]
    if not longest:
        return False
    sample = np.hstack([pixels[:, :_SAMPLE_COLUMNS] for pixels in longest])
    both = sample, sample[::-1, ::-1]
    frames = [probabilities(shipped_networks().paper, pixels) for pixels in both]
    upright, turned = (float(np.log(each.max(axis=1)).sum()) for each in frames)
    characters = np.count_nonzero(frames[0].argmax(axis=1) != BLANK)
    return turned - upright > _CLEARER * (int(characters) + _FEW)
