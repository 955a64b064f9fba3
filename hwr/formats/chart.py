"""A chart of symbols as SVG: a card for each label, with its first few drawings."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np

from hwr.errors import InputError
from hwr.formats.drawings import Drawing
from hwr.groups import grouped
from hwr.ink.examples import Example
from hwr.ink.strokes import fitted

HEADING = '<svg xmlns="http://www.w3.org/2000/svg" class="hwr-chart"'

_CARD_WIDTH, _CARD_HEIGHT, _GAP, _MARGIN, _TITLE_HEIGHT = 150, 176, 10, 24, 44
_LARGE, _SMALL = 76, 22  # the sides of the first drawing and of the others
_OTHERS = 4
_LABEL_SIZE, _LEAST_LABEL_SIZE, _TITLE_SIZE = 16, 9, 22
_LEAST_SHARE = 0.15  # a mark that is smaller than this on its surface is shown smaller
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def to_chart(drawings: Iterable[Drawing | Example], title: str = "") -> str:
    """Labels stay text, which can be searched, selected and read aloud."""
    by_label = grouped(drawings, lambda drawing: drawing.label or "?")
    if not by_label:
        raise InputError("There are no drawings to chart.")
    card = max(_CARD_WIDTH, math.ceil(_LEAST_LABEL_SIZE * max(map(_ems, by_label))) + 2 * _GAP)
    columns = min(len(by_label), max(4, math.ceil(math.sqrt(len(by_label) * _CARD_WIDTH / card))))
    rows = math.ceil(len(by_label) / columns)
    top = _MARGIN + _TITLE_HEIGHT * bool(title)
    inner = max(columns * (card + _GAP) - _GAP, math.ceil(_TITLE_SIZE * _ems(title)))
    width, height = inner + 2 * _MARGIN, top + rows * (_CARD_HEIGHT + _GAP) - _GAP + _MARGIN
    parts = [
        (
            f'{HEADING} width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
            'font-family="system-ui, sans-serif" text-anchor="middle" fill="#1c1b19">'
        ),
        f"<title>{_escaped(title or 'Symbols')}</title>",
        '<rect width="100%" height="100%" fill="#fff"/>',
    ]
    if title:
        parts.append(_text(title, width / 2, _MARGIN + _TITLE_SIZE, _TITLE_SIZE))
    for number, label in enumerate(sorted(by_label, key=_reading_order)):
        row, column = divmod(number, columns)
        x, y = _MARGIN + column * (card + _GAP), top + row * (_CARD_HEIGHT + _GAP)
        inside = "\n  ".join(_card(label, by_label[label], card))
        parts.append(f'<g transform="translate({x} {y})">\n  {inside}\n</g>')
    return "\n".join([*parts, "</svg>\n"])


def _card(label: str, drawings: list[Drawing | Example], width: int) -> Iterator[str]:
    first, *others = drawings[: 1 + _OTHERS]
    yield f'<rect width="{width}" height="{_CARD_HEIGHT}" rx="8" fill="none" stroke="#d5d1c8"/>'
    yield _path(
        first, (width / 2, 56 if others else 72), _LARGE, 'stroke="#1c1b19" stroke-width="3"'
    )
    for number, other in enumerate(others):
        x = width / 2 + (number - (len(others) - 1) / 2) * (_SMALL + _GAP)
        yield _path(other, (x, 122), _SMALL, 'stroke="#6f6a60" stroke-width="1.3"')
    size = min(_LABEL_SIZE, (width - 2 * _GAP) / (_ems(label) or 1))
    yield _text(label, width / 2, _CARD_HEIGHT - 15, size)


def _path(drawing: Drawing | Example, centre: tuple[float, float], side: int, pen: str) -> str:
    ink, reach = drawing.ink, side / 2
    if drawing.height:
        extent = 2 * float(np.ptp(np.concatenate(ink) / 2, axis=0).max())
        reach *= min(1, extent / drawing.height / _LEAST_SHARE)
    strokes = []
    for stroke in fitted(ink):
        points = (point for point, _ in groupby((stroke * reach + centre).round(1).tolist()))
        strokes.append("M" + " ".join(f"{x:g},{y:g}" for x, y in points) + "h0")  # a dot shows too
    round_ends = 'stroke-linecap="round" stroke-linejoin="round"'
    return f'<path fill="none" {pen} {round_ends} d="{"".join(strokes)}"/>'


def _text(words: str, x: float, y: float, size: float) -> str:
    place = f'x="{x:g}" y="{y:g}" font-size="{size:.3g}"'
    return f'<text {place} style="unicode-bidi:plaintext;white-space:pre">{_escaped(words)}</text>'


def _escaped(words: str) -> str:
    plain = _UNPRINTABLE.sub("\ufffd", words)
    return plain.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _ems(words: str) -> float:
    """A generous guess at the width, since the reader's font is unknown."""
    wide = sum(c in "MWmw@%" or unicodedata.east_asian_width(c) in "WF" for c in words)
    return 0.62 * (len(words) - wide) + 0.14 * sum(map(str.isupper, words)) + 1.1 * wide


def _reading_order(label: str) -> tuple[str, str]:
    """As in the gallery: 2 before 10, and a beside A."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), label.casefold()), label.swapcase()
