"""From characters on a line to text: the spaces, and the order of a right-to-left script."""

import unicodedata
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from hwr.arrays import Array

# In typical character widths: a gap under the first is never a space, and over the second always.
NARROWEST_SPACE = 0.58
WIDEST_LETTER_GAP = 0.85
LOOSENESS = 2.0


def spaces(gaps: Array, width: float) -> list[bool]:
    """Which gaps are spaces. A hand that sets its letters far apart needs wider spaces."""
    if not len(gaps):
        return []
    usual_gap = np.sort(gaps)[(len(gaps) - 1) // 3]
    least = np.clip(LOOSENESS * usual_gap, NARROWEST_SPACE * width, WIDEST_LETTER_GAP * width)
    return [bool(gap > least) for gap in gaps]


def in_reading_order(pieces: Sequence[str]) -> str:
    """Joins pieces that stand from left to right. Hebrew or Arabic begins at the other end."""
    kinds = [unicodedata.bidirectional(piece[0]) for piece in pieces]
    if kinds.count("R") + kinds.count("AL") <= kinds.count("L"):
        return "".join(pieces)
    # Numbers and Latin words run forwards even there.
    forwards = [kind in {"L", "EN", "AN"} for kind in kinds]
    groups = groupby(zip(forwards, pieces, strict=True), key=lambda pair: pair[0])
    runs = [[piece for _, piece in group][:: 1 if ahead else -1] for ahead, group in groups]
    return "".join(piece for run in runs[::-1] for piece in run)
