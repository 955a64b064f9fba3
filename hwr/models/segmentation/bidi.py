"""From the order in which characters stand on a line to the order in which they are read.

This undoes what the Unicode bidirectional algorithm does to show a text.
"""

import re
import unicodedata
from collections.abc import Sequence

_KINDS = {"L": "L", "R": "R", "AL": "R", "EN": "N", "AN": "N", "ET": "%", "WS": " "}
# Among right-to-left writing: a number with the signs in and at it, or a stretch of Latin words.
_FORWARDS = re.compile(r"(?:%*N(?:[^R ]*N)?%*|L(?:[^R]*[LN])?)+|.")
_BACKWARDS = re.compile(r"R(?:[^L]*R)?|.")
_MIRRORED = dict(zip("()[]{}<>«»", ")(][}{><»«", strict=True))


def reading_order(pieces: Sequence[str]) -> list[tuple[int, str]]:
    """For pieces that stand from left to right: the position of each, and what it is read as."""
    kinds = "".join(_KINDS.get(unicodedata.bidirectional(piece[0]), "?") for piece in pieces)
    # A line starts at one of its ends. If they disagree, most of its letters decide.
    letters = re.sub("[^LR]", "", kinds)
    ends = letters[:1] + letters[-1:]
    is_backwards = ends == "RR" or (ends != "LL" and letters.count("R") > letters.count("L"))
    spans = [(0, len(kinds))] if is_backwards else [m.span() for m in _BACKWARDS.finditer(kinds)]

    read = []
    for start, stop in spans:
        for run in reversed(list(_FORWARDS.finditer(kinds, start, stop))):
            mirror = _MIRRORED if run[0] == "?" and stop - start > 1 else {}
            read += [(i, mirror.get(pieces[i], pieces[i])) for i in range(*run.span())]
    return read
