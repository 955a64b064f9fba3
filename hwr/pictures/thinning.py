"""From a filled shape to its skeleton: the runs of pixels down its middle."""

import numpy as np

from hwr.arrays import Flags, Indices, Points

# The eight neighbours, clockwise from the one above, as (row, column).
_AROUND = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))


def skeleton(mask: Flags) -> tuple[Points, list[list[int]]]:
    """Its pixels as x + iy, and the numbers of those in each run between ends and junctions."""
    pitch = mask.shape[1] + 2
    padded = np.zeros((mask.shape[0] + 2, pitch), np.uint8)
    padded[1:-1, 1:-1] = mask
    offsets = np.array([row * pitch + column for row, column in _AROUND], np.intp)
    pixels = _thinned(padded.ravel(), offsets)
    rows, columns = np.divmod(pixels, pitch)
    return (columns - 1) + 1j * (rows - 1), _runs(_links(pixels, padded.ravel(), offsets))


def _removable(second_pass: bool) -> Flags:
    """Guo and Hall's rule (1989), for each of the 256 neighbourhoods."""
    n, ne, e, se, s, sw, w, nw = (np.arange(256) >> np.arange(8)[:, None] & 1).astype(bool)
    pieces = sum([~n & (ne | e), ~e & (se | s), ~s & (sw | w), ~w & (nw | n)])
    neighbours = np.minimum(
        sum([nw | n, ne | e, se | s, sw | w]), sum([n | ne, e | se, s | sw, w | nw])
    )
    is_spared = (n | ne | ~se) & e if second_pass else (s | sw | ~nw) & w
    removable: Flags = (pieces == 1) & np.isin(neighbours, (2, 3)) & ~is_spared
    return removable


_RULES = _removable(False), _removable(True)
_BITS = (1 << np.arange(8, dtype=np.uint8))[:, None]


def _thinned(image: Indices, offsets: Indices) -> Indices:
    """Peels the flattened shape from two sides in turn, in place, until it is one pixel wide."""
    inked, before = np.flatnonzero(image), -1
    while len(inked) != before:
        before = len(inked)
        for rule in _RULES:
            peeled = rule[(image[offsets[:, None] + inked] * _BITS).sum(axis=0, dtype=np.uint8)]
            image[inked[peeled]], inked = 0, inked[~peeled]
    return inked


def _links(pixels: Indices, image: Indices, offsets: Indices) -> list[list[int]]:
    """Each pixel's neighbours, less the diagonal ones that a corner already leads to."""
    around = pixels[:, None] + offsets
    is_linked = image[around] > 0
    is_linked[:, 1::2] &= ~(is_linked[:, ::2] | is_linked[:, [2, 4, 6, 0]])
    others = pixels.searchsorted(around[is_linked]).tolist()
    ends = is_linked.sum(axis=1).cumsum().tolist()
    return [others[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def _runs(links: list[list[int]]) -> list[list[int]]:
    """Those between ends and junctions, then the rings, which have neither. Uses up `links`."""
    runs = [[pixel] for pixel, others in enumerate(links) if not others]
    is_plain = [len(others) == 2 for others in links]
    for start in sorted(range(len(links)), key=is_plain.__getitem__):
        while links[start]:
            run, here = [start], start
            while links[here] and (here == start or is_plain[here]):
                came_from, here = here, links[here].pop()
                links[here].remove(came_from)
                run.append(here)
                if here == start:
                    break
            runs.append(run)
    return runs
