"""The command behind the page's picture of the network at work."""

from itertools import pairwise
from typing import Any

import numpy as np

from hwr.arrays import Array
from hwr.browser.session import Session
from hwr.ink.strokes import Strokes

MOST_LAYERS = 6
MOST_SHOWN = {"maps": 5, "strips": 14, "neurons": 12}
MOST_COLUMNS = 64  # of a map or a strip, which is shown about as many pixels wide


class Activity:
    """Real activations, cut down to what fits on a screen, as strengths from 0 to 100."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def look(self, strokes: Strokes) -> dict[str, Any]:
        activations = self._session.recognizer.activations(strokes)
        stages = _stages([each for each in activations if each.size])  # no labels, no outputs
        return {
            "planes": _strengths(np.moveaxis(_coarse(_without_padding(activations[0])), -1, 0)),
            "layers": [_layer(stages[i]) for i in _evenly(len(stages), MOST_LAYERS)],
        }


def _without_padding(planes: Array) -> Array:
    """A strip is cut back to its ink, though never narrower than it is high."""
    rows, columns, _ = planes.shape
    inked = np.flatnonzero(planes.any(axis=(0, 2)))
    if not inked.size:
        return planes
    width = min(columns, max(rows, inked[-1] - inked[0] + 5))
    first = np.clip((inked[0] + inked[-1] + 1 - width) // 2, 0, columns - width)
    return planes[:, first : first + width]


def _coarse(planes: Array) -> Array:
    """A long strip's cells would be too small to see, and slow to send. So four become one."""
    if planes.shape[1] <= 2 * MOST_COLUMNS:
        return planes
    pooled: Array = np.maximum(planes[::2], planes[1::2])
    return np.maximum.reduceat(pooled, range(0, planes.shape[1], 2), axis=1)


def _stages(activations: list[Array]) -> list[Array]:
    """Each layer's output, but not a sum that is still to be bent, nor a mere change of shape."""
    outputs = [y for x, y in pairwise(activations) if y.size != x.size or y.ndim == x.ndim]
    return [x for x, y in pairwise(outputs) if x.shape != y.shape or x.min() >= 0] + outputs[-1:]


def _layer(activation: Array) -> dict[str, Any]:
    """Neurons are always the same ones. Of filters, it shows those that the ink excites most."""
    kind = ("neurons", "strips", "maps")[activation.ndim - 1]
    size = activation.shape[-1]
    pictures = np.moveaxis(np.array(activation, ndmin=3), -1, 0).clip(min=0)
    if kind == "neurons":
        shown = _evenly(size, MOST_SHOWN[kind])
    else:
        shown = sorted(np.argsort(-pictures.std(axis=(1, 2)))[: MOST_SHOWN[kind]].tolist())
    pooled = np.maximum.reduceat(pictures[shown], _evenly(pictures.shape[2], MOST_COLUMNS), axis=2)
    if kind == "maps":  # or one loud filter would leave the others dark
        pooled /= pooled.max(axis=(1, 2), keepdims=True).clip(min=1e-9)
    return {"kind": kind, "size": size, "shown": _strengths(pooled)}


def _evenly(count: int, most: int) -> list[int]:
    """At most `most` of `count` places, with the first and the last among them."""
    shown = min(count, most)
    return [round(i * (count - 1) / max(shown - 1, 1)) for i in range(shown)]


def _strengths(pictures: Array) -> list[list[list[int]]]:
    scaled: list[list[list[int]]] = (pictures * (100 / (pictures.max() or 1))).astype(int).tolist()
    return scaled
