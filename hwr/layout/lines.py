"""From the layout network's maps to the lines of a picture, each cut out, in reading order."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

import numpy as np

from hwr.arrays import Array, Flags, Indices, Points
from hwr.layout.maps import Maps
from hwr.layout.order import Pieces, in_reading_order
from hwr.pictures.components import Components
from hwr.pictures.cutout import Cutout, cutout, sampled, side_by_side
from hwr.pictures.filters import Pixels, dilated
from hwr.pictures.threshold import levels_of

CORE = 0.5  # the probability from which a cell is on a line
FAINT_CORE, CARRIED = 0.2, 14  # which may carry on where it is fainter, for so many cells
RIDGE, FLANK = 0.75, 2  # a core has this share of the most within so many cells, up or down
WRITING = 0.25  # the probability from which ink is read
CLEAN = 0.9  # in a row with more writing than this, the rest is more likely an accent than a mark
FADED = 0.25  # of its darkness; other ink fades to this, as a rule that broke off would be a stroke
STRUCK = 0.7  # the share of a word that is no writing, from which it counts as crossed out
# Lengths are in heights of a small letter.
LEAST_AREA = 0.35  # of a core; a lone 1 has more
REACH = 2.5  # of ascenders and descenders, from the middle
OVERHANG = 1.1  # of ink past the end of its core
OVERLAP = 0.5  # of ink into the next line's half of the gap
SPACE = 0.7  # between two words, at the least
STRIKE = 3  # over which it is judged whether ink is crossed out
SHORT = 1.5  # a core that spreads less from its middle has no direction of its own
APART = 4  # pieces of a row with a wider gap are measured apart, as they may be on other levels
LEAST_SIZE = 0.6  # so that a lone dash is not shown as large as a letter
FINEST = 20  # pixels to a small letter, which is more than the reader is shown


class CutRow(NamedTuple):
    cutout: Cutout
    paragraph: int
    sureness: float  # the highest probability along it of being a line
    turns: int = 0  # the quarter turns clockwise that set it upright

    def at(self, places: Points) -> Self:
        return self._replace(cutout=self.cutout._replace(places=places))


class Core(NamedTuple):
    """The middle of a piece of a line. Lengths are in cells."""

    cells: Points
    size: float
    course: complex  # the sum of its cells' courses
    peak: float  # their highest probability


def cut_rows(darkness: Pixels, maps: Maps) -> list[CutRow]:
    """Those that run across the picture, rather than up or down."""
    if not (cores := [core for core in cores_in(maps) if core.course.real > 0]):
        return []
    heading = np.exp(0.5j * np.angle(sum(map(_axis, cores))))
    level = [core.cells / heading for core in cores]
    ends = [(z.real.min(), z.real.max(), z.imag.mean()) for z in level]
    lefts, rights, middles = np.transpose(ends)
    pieces = Pieces(lefts, rights, middles, np.array([core.size for core in cores]))
    owners, rows = _owners(cores, maps.cores.shape), []
    for number, paragraph in enumerate(in_reading_order(pieces)):
        for row in paragraph:
            parts = (
                _cut_out(darkness, maps, np.isin(owners, run), [cores[i] for i in run], heading)
                for run in _runs(row, pieces)
            )
            if found := [part for part in parts if part]:
                rows.append(CutRow(side_by_side(found), number, max(cores[i].peak for i in row)))
    return rows


def cores_in(maps: Maps) -> list[Core]:
    is_core = dilated(maps.cores > CORE, CARRIED, (1,)) & (maps.cores > FAINT_CORE)
    # Between two close lines the probability dips, but may stay high enough to join them.
    is_core &= maps.cores > RIDGE * dilated(maps.cores, FLANK, (0,))
    if not is_core.any():
        return []
    found = Components(is_core)
    cells = (found.columns + 0.5 + 1j * (found.rows + 0.5))[found.labels.argsort(kind="stable")]
    sizes = found.mean(maps.sizes[is_core]).tolist()
    across, down = (found.mean(part[is_core]) for part in (maps.courses.real, maps.courses.imag))
    courses = found.areas * (across + 1j * down)
    peaks = found.largest(maps.cores[is_core]).tolist()
    cores = map(Core, np.split(cells, found.areas.cumsum()[:-1]), sizes, courses, peaks)
    return [core for core in cores if len(core.cells) > LEAST_AREA * core.size**2]


def _axis(core: Core) -> complex:
    """With its angle doubled. A long core's own shape tells it far better than the network does."""
    moment = ((core.cells - core.cells.mean()) ** 2).sum()
    return complex(moment + core.course * (SHORT * core.size) ** 2)


def _owners(cores: Sequence[Core], shape: tuple[int, ...]) -> Indices:
    """For each cell, the nearest core above or below it that reaches so far, or else -1."""
    numbers, sizes = np.full(shape, -1, np.int32), np.array([core.size for core in cores])
    for number, core in enumerate(cores):
        numbers[core.cells.imag.astype(int), core.cells.real.astype(int)] = number
    lengthened = dilated(numbers, round(OVERHANG * np.median(sizes)), (1,))
    numbers = np.where(numbers < 0, lengthened, numbers)
    rows, columns = np.ogrid[: shape[0], : shape[1]]
    above = np.maximum.accumulate(np.where(numbers < 0, -shape[0], rows))
    below = np.minimum.accumulate(np.where(numbers < 0, 2 * shape[0], rows)[::-1])[::-1]
    nearest = np.where(rows - above < below - rows, above, below)
    owners = numbers[nearest.clip(0, shape[0] - 1), columns]
    return np.where(np.abs(nearest - rows) < REACH * sizes[owners], owners, -1)


def _runs(row: Sequence[int], pieces: Pieces) -> Iterator[list[int]]:
    gaps = pieces.lefts[row[1:]] - pieces.rights[row[:-1]]
    for run in np.split(row, np.flatnonzero(gaps > APART * pieces.sizes[row[1:]]) + 1):
        yield run.tolist()


def _cut_out(
    darkness: Pixels, maps: Maps, is_own: Flags, cores: Sequence[Core], heading: complex
) -> Cutout | None:
    size = float(np.average([c.size for c in cores], weights=[len(c.cells) for c in cores]))
    cells = np.concatenate([core.cells for core in cores]) / heading
    margin = size * complex(1.5 * OVERHANG, REACH + OVERLAP)
    low = complex(cells.real.min(), cells.imag.min()) - margin
    extent = complex(cells.real.max(), cells.imag.max()) + margin - low

    # A level band around the cores, in pixels that are no finer than need be.
    pitch = max(size * maps.cell / FINEST, 1)
    corner, step = np.complex64(low * heading * maps.cell), np.complex64(heading * pitch)
    zoom = maps.cell / pitch
    y, x = (np.arange(side * zoom, dtype=np.float32) for side in (extent.imag, extent.real))
    places = corner + step * (x + 1j * y[:, None])
    rows, columns = ((part / maps.cell).astype(np.intp) for part in (places.imag, places.real))
    at = np.ravel_multi_index((rows, columns), is_own.shape, "clip")
    band, inside = sampled(darkness, places, pitch).astype(np.uint8), is_own.ravel()[at]
    writing, on_core = maps.writing.ravel()[at], maps.cores.ravel()[at]
    band = _only_writing(band, inside, writing, on_core, size * zoom)
    cut = cutout(band, inside, LEAST_SIZE * size * zoom)
    return cut and cut._replace(places=corner + step * cut.places)


def _only_writing(band: Pixels, inside: Flags, writing: Array, cores: Array, size: float) -> Pixels:
    """Other ink fades, and words that were crossed out go altogether."""
    ink = levels_of(band * inside, 0).ink
    is_ink = inside & (band > ink / 2)
    is_body = is_ink & (cores > CORE)
    amounts, doubts = is_body.sum(axis=0), (is_body * (1 - writing)).sum(axis=0)
    in_word = dilated(amounts > 0, round(SPACE * size / 2), (0,))
    # A crossing-out may reach the next word, so a word also ends where the doubt does.
    is_doubted = np.convolve(2 * doubts - amounts, np.ones(math.ceil(STRIKE * size)), "same") > 0
    words = (np.diff(in_word, prepend=False) | np.diff(is_doubted, prepend=False)).cumsum()
    is_struck = np.bincount(words, doubts) > STRUCK * np.bincount(words, amounts)
    # A line that carries on past both ends is the paper's own, and crosses nothing out.
    if is_struck.any() and band[:, [0, -1]].max(axis=0).min() > ink / 2:
        return band
    is_writing = writing > WRITING
    if np.count_nonzero(is_ink & is_writing) >= CLEAN * np.count_nonzero(is_ink):
        is_writing |= dilated(is_ink, 1)  # but not the paper's own dots, which are paler
    shown = dilated(inside, round(OVERLAP * size), (0,)) & is_writing
    faded = np.where(shown, band, np.minimum(band, int(FADED * ink)))
    return np.where(is_struck[words], np.uint8(0), faded)
